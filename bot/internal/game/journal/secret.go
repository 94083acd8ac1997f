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

// SecrecyOf says whether a character's ratings and pools are hidden from players.
func SecrecyOf(c *sheet.Character) Secrecy {
	if c.Masked {
		return Withheld
	}
	return SecretIf(c.Hidden)
}

// About makes a note a secret if it concerns a hidden NPC. Players who have met
// the NPC get the public phrase in its place, if there is one, and others nothing.
func (n *Note) About(c *sheet.Character, public words.Phrase) *Note {
	if c.Hidden {
		n.Secrecy = Secret
		if !c.Unmet() {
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

// withhold puts a secret note's public wording in place of its own. One that has
// none is left as a blank that is never posted, and whose type tells nothing.
func (n *Note) withhold() bool {
	public, publicText := n.Public, n.PublicText
	n.Public, n.PublicText = words.Phrase{}, ""
	if n.Secrecy == "" || n.Secrecy == Withheld {
		return n.Secrecy != ""
	}
	n.Secrecy = Withheld
	n.Says, n.Text = public, publicText
	n.Postscript, n.Injured = words.Phrase{}, 0
	if n.Text == "" {
		n.Type, n.Silent = TypeGM, true
	}
	return true
}

// Blank reports whether nothing of the note is for this reader.
func (n *Note) Blank() bool { return n.Secrecy == Withheld && n.Text == "" }

func (l *Lane) withhold() bool {
	if l.Sheet != "" {
		l.Sheet, l.Pool, l.Rating = Withheld, 0, 0
	}
	return l.Sheet != ""
}

// withhold blanks what a Push refreshed, which would tell the rating.
func (r *Racer) withhold() bool {
	if r.Sheet != "" {
		r.Refresh = 0
	}
	return r.Lane.withhold()
}

func (p *Push) withhold() bool {
	if p.Sheet != "" {
		p.Sheet, p.Refresh = Withheld, 0
	}
	return p.Sheet != ""
}

// withhold leaves a Health that tells only how badly hurt its owner is, and the damage as rolled.
func (w *Wound) withhold() bool {
	if w.Sheet != "" {
		w.Sheet, w.Health = Withheld, sheet.TypicalHealth(w.Health)
		w.Damage, w.Armor = w.Damage+w.Armor, 0
	}
	return w.Sheet != ""
}

// withhold leaves a margin of 0 or −1, which tells only whether the test passed.
func (t *Trial) withhold() bool {
	if t.Sheet != "" {
		t.Sheet, t.Pool = Withheld, 0
	}
	if t.Terms != "" {
		t.Terms, t.Difficulty, t.Margin = Withheld, 0, min(max(t.Margin, -1), 0)
	}
	return t.Sheet != "" || t.Terms != ""
}

func (c *Check) withhold() bool {
	if c.Terms != "" {
		c.Terms, c.Danger, c.DangerTags = Withheld, []int{}, nil
	}
	return c.Terms != ""
}
