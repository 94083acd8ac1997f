package notebook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Earlier releases kept a list of clues, each one line that everyone could read.
// A file still has that list under `clues`, beside its notebook.

// fromClue returns the open entry for a clue. The same clue always gets the same id.
func fromClue(clue string) Entry {
	e := Entry{ID: IDFrom("clue", typed.Fold(clue)), Kind: Clue, Name: chat.Cut(clue, MaxName)}
	if e.Name != clue {
		e.Text = clue
	}
	return e
}

// FromClues returns a book of clues.
func FromClues(clues []string) (b Book) {
	for _, clue := range clues {
		b.Put(fromClue(clue))
	}
	return b
}

// AsClue words an entry as one line. It gives back the clue that fromClue was given.
func (e Entry) AsClue() string {
	line := chat.Clean(e.Text)
	switch {
	case line == "":
		line = e.Name
	case !strings.HasPrefix(line, strings.TrimSuffix(e.Name, "…")):
		line = e.Name + ": " + line
	}
	return sheet.Shorten(line, sheet.MaxText)
}

// Clues lists the open clues as a file has them, with no two alike.
func (b Book) Clues() (clues []string) {
	listed := map[string]bool{}
	for _, e := range b.Entries {
		if e.Kind != Clue || e.Secret {
			continue
		}
		if key := typed.Fold(e.AsClue()); !listed[key] {
			listed[key] = true
			clues = append(clues, e.AsClue())
		}
	}
	return clues
}

// Read returns the notebook that a file has under `notebook` and `clues`, through the
// same checks as typed changes. Whatever has no id gets one from its name, so that
// importing a file twice adds nothing twice.
func Read(raw Book, clues []string) (Book, error) {
	b, err := vet(raw)
	if err != nil {
		return Book{}, refusal.AtKey("notebook", err)
	}
	if err := b.addClues(clues); err != nil {
		return Book{}, refusal.AtKey("clues", err)
	}
	return b, refusal.AtKey("notebook", b.CheckStored())
}

func vet(raw Book) (Book, error) {
	b := Book{Entries: slices.Clone(raw.Entries), Counters: slices.Clone(raw.Counters)}
	taken := map[ID]bool{}
	number := func(id *ID, origin ...any) {
		for n := 0; !sheet.ID(*id).Lasting() || sheet.ID(*id) > sheet.MaxID || taken[*id]; n++ {
			*id = IDFrom(origin, n*len(taken), n)
		}
		taken[*id] = true
	}
	for i := range b.Entries {
		e := &b.Entries[i]
		number(&e.ID, "entry", e.Case, e.Name, e.Text)
		if err := cmp.Or(e.Vet(), vetPeople(*e)); err != nil {
			return Book{}, refusal.At(words.Say("import.noted", i+1), err)
		}
	}
	for i := range b.Counters {
		c := &b.Counters[i]
		number(&c.ID, "counter", c.Character, c.Name)
		if err := c.Vet(); err != nil {
			return Book{}, refusal.At(words.Say("import.counter", i+1), err)
		}
	}
	return b, nil
}

func vetPeople(e Entry) error {
	for _, user := range (Book{Entries: []Entry{e}}).People() {
		if !user.WellFormed() {
			return refusal.Unreadable.Say("import.bad_user", string(user))
		}
	}
	return refusal.Range("what.told", len(e.Told), 0, MaxTold)
}

// addClues adds those of a file's clues that the book has no entry for. A secret
// entry counts, since someone who edits a file to hide one may not think of this list.
func (b *Book) addClues(clues []string) error {
	written, listed := map[string]bool{}, map[string]bool{}
	for _, e := range b.Entries {
		written[typed.Fold(e.AsClue())] = true
	}
	for _, text := range clues {
		clue, err := sheet.Text("what.clue", text)
		key := typed.Fold(clue)
		switch {
		case err != nil:
			return err
		case key == "":
			return refusal.Unreadable.Say("prose.blank", words.Key("what.clue"))
		case listed[key]:
			return refusal.Illegal.Say("import.clue_twice", clue)
		case !written[key] && !b.Has(fromClue(clue).ID):
			b.Entries = append(b.Entries, fromClue(clue))
		}
		listed[key] = true
	}
	return nil
}
