package journal

import (
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Secrecy marks a part of an entry that is for GMs.
type Secrecy string

// A part is stored as Secret, and is Withheld once it has been blanked for a player.
const (
	Secret   Secrecy = "secret"
	Withheld Secrecy = "withheld"
)

// SecretIf is Secret, or else empty.
func SecretIf(secret bool) Secrecy {
	if secret {
		return Secret
	}
	return ""
}

// SecrecyOf is that of a character's ratings and pools.
func SecrecyOf(c *sheet.Character) Secrecy {
	if c.Masked {
		return Withheld
	}
	return SecretIf(c.Hidden)
}

// withhold reports whether there is something to blank, and marks it as blanked.
func (s *Secrecy) withhold() bool {
	if *s != "" {
		*s = Withheld
	}
	return *s != ""
}

// Conceal blanks what only GMs may read of an event, and reports whether it had
// any such part. What is left still verifies.
func Conceal(event Event) bool {
	switch e := event.(type) {
	case *Note:
		return e.conceal()
	case *Reveal:
		return e.conceal()
	case *Crash:
		return concealWounds(e.Wounds)
	case *Test:
		return e.conceal()
	case *Attack:
		tried := e.conceal()
		return (e.Wound != nil && e.Wound.conceal()) || tried
	case *Save:
		return e.Trial != nil && e.Trial.conceal()
	case *Push:
		if e.Sheet.withhold() {
			e.Refresh = 0
		}
		return e.Sheet != ""
	case *Check:
		return e.conceal()
	case *Screened:
		e.Test, e.Check, e.Roll = nil, nil, nil
		return true
	}
	return false
}

// About makes a note a secret if it concerns a hidden NPC. Players who have met
// the NPC get the public phrase in its place, if there is one, and others nothing.
func (n *Note) About(c *sheet.Character, public words.Phrase) *Note {
	if c.Hidden {
		n.Secrecy = Secret
		if c.Met {
			n.Public = public
		}
	}
	return n
}

// Naming makes a note a secret if it names an NPC that players have yet to meet.
func (n *Note) Naming(c *sheet.Character) *Note {
	if c.Unmet() {
		n.Secrecy = Secret
	}
	return n
}

func (n *Note) conceal() bool {
	if n.Secrecy == "" || n.Secrecy == Withheld {
		return n.Secrecy != ""
	}
	n.Says, n.Text, n.Public, n.PublicText, n.Secrecy = n.Public, n.PublicText, words.Phrase{}, "", Withheld
	n.Postscript, n.Injured = (words.Phrase{}), 0
	if n.Text == "" {
		n.Type, n.Silent = TypeGM, true
	}
	return true
}

// Blank reports whether nothing of the note is for this reader.
func (n *Note) Blank() bool { return n.Secrecy == Withheld && n.Text == "" }

func (r *Reveal) conceal() bool {
	concealed := concealWounds(r.Wounds)
	for i := range r.Racers {
		if racer := &r.Racers[i]; racer.conceal() {
			racer.Refresh, concealed = 0, true
		}
	}
	for i := range r.Earlier {
		concealed = r.Earlier[i].conceal() || concealed
	}
	return concealed
}

func (l *Lane) conceal() bool {
	if l.Sheet.withhold() {
		l.Pool, l.Rating = 0, 0
	}
	return l.Sheet != ""
}

func concealWounds(wounds []Wound) (concealed bool) {
	for i := range wounds {
		concealed = wounds[i].conceal() || concealed
	}
	return concealed
}

func (w *Wound) conceal() bool {
	if w.Sheet.withhold() {
		w.Health = sheet.TypicalHealth(w.Health)
	}
	return w.Sheet != ""
}

func (t *Trial) conceal() bool {
	if t.Sheet.withhold() {
		t.Pool = 0
	}
	if t.Terms.withhold() {
		t.Difficulty, t.Margin = 0, min(max(t.Margin, -1), 0)
	}
	return t.Sheet != "" || t.Terms != ""
}

func (c *Check) conceal() bool {
	if c.Terms.withhold() {
		c.Danger, c.DangerTags = []int{}, nil
	}
	return c.Terms != ""
}
