package notebook

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// The limits of an entry. Its name fits a menu's choice, and its text one message.
const (
	MaxName = 80
	MaxText = 1500
	MaxCase = 50
	MaxTold = chat.MaxChoices
)

// Kind is what an entry is about.
type Kind string

// The kinds of entry.
const (
	Clue     Kind = "clue"
	Person   Kind = "person"
	Place    Kind = "place"
	Weakness Kind = "weakness"
)

// Kinds lists them all.
func Kinds() []Kind { return []Kind{Clue, Person, Place, Weakness} }

// Phrase implements words.Sayer.
func (k Kind) Phrase() words.Phrase { return words.Term("entry", string(k)) }

// Emblem is the emoji that stands for the kind.
func (k Kind) Emblem() string {
	switch k {
	case Person:
		return "👤"
	case Place:
		return "📍"
	case Weakness:
		return "🎯"
	}
	return "🔎"
}

// Entry is one thing that is written down.
type Entry struct {
	ID   ID     `json:"id"`
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
	Kind Kind   `json:"kind"`
	// Case groups entries. Filed says that it was closed with this entry in it.
	Case  string `json:"case,omitempty"`
	Filed bool   `json:"filed,omitempty"`
	// Floor is a person's place in the tower, from 1 at the bottom, or else 0.
	Floor int      `json:"floor,omitempty"`
	About sheet.ID `json:"about,omitempty"`
	// Secret keeps it from every player but those who were Told.
	Secret     bool          `json:"secret,omitempty"`
	Told       []chat.UserID `json:"told,omitempty"`
	CrossedOut bool          `json:"crossed_out,omitempty"`
	// Author is the player who wrote it, and is empty for a GM's.
	Author chat.UserID `json:"author,omitempty"`
}

func (e Entry) id() ID       { return e.ID }
func (e Entry) name() string { return e.Name }

// Letters is how much of MaxLetters the entry takes.
func (e Entry) Letters() int { return utf8.RuneCountInString(e.Name) + utf8.RuneCountInString(e.Text) }

// InCase reports whether the entry belongs to a case, however its name is typed.
func (e Entry) InCase(name string) bool {
	return e.Case == name || typed.Fold(e.Case) == typed.Fold(name)
}

// Vet cleans an entry's text, gives it a kind if it has none, and refuses one that makes no sense.
func (e *Entry) Vet() error {
	e.Name, e.Text, e.Case = chat.Clean(e.Name), chat.CleanProse(e.Text), chat.Clean(e.Case)
	if typed.Fold(e.Case) == "" {
		e.Case = ""
	}
	if e.Kind == "" && e.Floor != 0 {
		e.Kind = Person
	}
	e.Kind = cmp.Or(e.Kind, Clue)
	switch {
	case typed.Fold(e.Name) == "":
		return refusal.Unreadable.Say("prose.blank", words.Key("what.entry_name"))
	case !slices.Contains(Kinds(), e.Kind):
		return refusal.Unknown.Say("notebook.unknown_kind", string(e.Kind))
	case e.Floor != 0 && e.Kind != Person:
		return refusal.Illegal.Say("notebook.floor_needs_person", e.Kind)
	case e.Floor != 0 && CheckFloor(e.Floor) != nil:
		return CheckFloor(e.Floor)
	}
	// Names go in menus, so they are measured as Discord does.
	return cmp.Or(
		checkLength("what.entry_name", chat.Length(e.Name), MaxName),
		checkLength("what.case", chat.Length(e.Case), MaxCase),
		checkLength("what.entry_text", utf8.RuneCountInString(e.Text), MaxText),
	)
}

func checkLength(what words.Key, length, limit int) error {
	if length > limit {
		return refusal.Limit.Say("prose.too_long", what, limit, length)
	}
	return nil
}

// Case is the entries that are grouped under one name, which is empty for those with none.
type Case struct {
	Name    string
	Entries []Entry
}

// Open returns those of its entries that are not filed away.
func (c Case) Open() []Entry { return Where(c.Entries, func(e Entry) bool { return !e.Filed }) }

// Cases groups entries, in the order in which each case began.
func Cases(entries []Entry) (cases []Case) {
	places := map[string]int{}
	for _, e := range entries {
		key := typed.Fold(e.Case)
		if _, known := places[key]; !known {
			places[key] = len(cases)
			cases = append(cases, Case{Name: e.Case})
		}
		c := &cases[places[key]]
		c.Entries = append(c.Entries, e)
	}
	return cases
}

// Weaknesses returns a character's weaknesses that are revealed and not crossed out.
func (b Book) Weaknesses(of sheet.ID) []Entry {
	return Where(b.Entries, func(e Entry) bool {
		return e.Kind == Weakness && e.About == of && of != 0 && !e.Secret && !e.CrossedOut
	})
}
