package journal

import (
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Occasion is why entries of the notebook are posted.
type Occasion string

// The occasions.
const (
	Written    Occasion = "written"
	Revealed   Occasion = "revealed"
	Won        Occasion = "won"
	CrossedOut Occasion = "crossed_out"
	Restored   Occasion = "restored"
	CaseClosed Occasion = "case_closed"
)

// Posted is entries of the notebook, as the whole table was shown them.
type Posted struct {
	Head
	Occasion Occasion `json:"occasion" players:"read"`
	// Names are those who wrote, revealed or won it.
	Names   []string      `json:"names" players:"read"`
	Case    string        `json:"case,omitempty" players:"read"`
	Entries []PostedEntry `json:"entries" players:"read"`
	// More is how many of a closed case's open entries the post had no room for.
	More int `json:"more,omitempty" players:"read"`
	// Tower is what the post draws beside it, if anything. It is not kept.
	Tower []notebook.ID `json:"-" players:"read"`
}

// PostedEntry is one of those entries.
type PostedEntry struct {
	Name string        `json:"name" players:"read"`
	Kind notebook.Kind `json:"kind" players:"read"`
	Text string        `json:"text,omitempty" players:"read"`
	// About is a character's name.
	About      string `json:"about,omitempty" players:"read"`
	CrossedOut bool   `json:"crossed_out,omitempty" players:"read"`
}

// Phrase implements words.Sayer, with the entry's title and then its text.
func (e PostedEntry) Phrase() words.Phrase {
	if e.Text == "" {
		return e.Title()
	}
	return words.Lines(e.Title(), words.Prose(e.Text))
}

// Title is the entry's emblem and name, and whom it is about.
func (e PostedEntry) Title() words.Phrase {
	name := words.Say("line.bold", e.Name)
	if e.CrossedOut {
		name = words.Say("notebook.crossed_name", e.Name)
	}
	about := words.If(e.About != "" && e.About != e.Name, "notebook.about", e.About)
	if e.Kind == notebook.Weakness {
		about = words.If(e.About != "", "notebook.weakness_of", e.About)
	}
	return words.Say("notebook.title", words.Literal(e.Kind.Emblem()), name, words.Aside(about))
}

// Tell implements OwnEvent.
func (p *Posted) Tell() words.Phrase {
	lines := []words.Phrase{p.heading()}
	for _, e := range p.Entries {
		lines = append(lines, e.Phrase())
	}
	return words.Lines(append(lines, words.If(p.More > 0, "case.more", p.More))...)
}

func (p *Posted) heading() words.Phrase {
	inCase := words.If(p.Case != "", "notebook.in_case", p.Case)
	switch p.Occasion {
	case Revealed:
		return words.Say("notebook.reveals", p.Names, inCase)
	case Won:
		return words.Say("prize.secret_won", p.Names)
	case CrossedOut:
		return words.Say("notebook.crosses_out", p.Names)
	case Restored:
		return words.Say("notebook.restores", p.Names)
	case CaseClosed:
		return words.Say("case.closed", CaseName(p.Case))
	}
	return words.Say("notebook.writes", p.Names, inCase)
}

// CaseName is what a case is called, even the one that has no name.
func CaseName(name string) words.Phrase {
	if name == "" {
		return words.Say("case.unnamed")
	}
	return words.Text(name)
}

// Summary implements Event.
func (p *Posted) Summary() words.Phrase {
	if p.Occasion == CaseClosed || len(p.Entries) == 0 {
		return words.Say("undoes.case", CaseName(p.Case))
	}
	switch name := p.Entries[0].Name; p.Occasion {
	case Revealed, Won:
		return words.Say("undoes.entry_revealed", name)
	case CrossedOut, Restored:
		return words.Say("undoes.entry_changed", name)
	default:
		return words.Say("undoes.entry_written", name)
	}
}
