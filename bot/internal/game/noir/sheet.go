package noir

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Detective is a Hard City sheet as its form gives it.
type Detective struct {
	Name string
	// Trademarks has one a line, with its edges after a colon.
	Trademarks  string
	Flaws       string
	Grit, Moxie *int
}

// Create makes a Hard City character, or writes the Hard City sheet of one
// of the actor's own that has that name.
func (p Play) Create(d Detective) (*sheet.Character, error) {
	name, err := sheet.Name("what.name", p.Unmention(d.Name))
	if err != nil {
		return nil, err
	}
	c := p.Cast.Named(name)
	if c == nil || c.Owner != p.User {
		c = sheet.New(name)
		if err := p.Enrol(c); err != nil {
			return nil, err
		}
	} else if len(c.Trademarks)+len(c.Flaws) > 0 {
		return nil, refusal.Illegal.Say("noir.has_sheet", c.Name)
	}
	written := typed.WriteUp(p.Unmention(d.Trademarks))
	d.Grit, d.Moxie = cmp.Or(written.Grit, d.Grit), cmp.Or(written.Moxie, d.Moxie)
	for _, t := range written.Trademarks {
		if _, err := c.AddTrademark(t.Head, t.Items); err != nil {
			return nil, err
		}
	}
	for _, flaw := range append(written.Flaws, typed.List(p.Unmention(d.Flaws))...) {
		if typed.None(flaw) || sheet.Index(c.Flaws, flaw) >= 0 {
			continue
		}
		if _, err := sheet.Flaws.Add(&c.Flaws, flaw); err != nil {
			return nil, err
		}
	}
	if d.Moxie != nil && *d.Moxie != c.Moxie {
		c.Moxie, c.FullMoxie = *d.Moxie, *d.Moxie
	}
	c.Noir = true
	p.Log.NoteSilently(journal.TypeCharacter, "character.creates", p.Actor(), c.Name)
	return c, cmp.Or(c.SetGrit(*cmp.Or(d.Grit, &c.Grit)), refusal.Range("what.moxie", c.Moxie, 0, sheet.MaxScore))
}

// change applies a change to a Hard City sheet, and announces what it says.
func (p Play) change(ref sheet.Ref, edit func(*sheet.Character) (words.Phrase, error)) (*journal.Note, error) {
	c, err := p.Character(ref)
	if err != nil {
		return nil, err
	}
	wasOut := c.TakenOut
	what, err := edit(c)
	if err != nil {
		return nil, err
	}
	c.Noir = true
	if c.TakenOut {
		p.Initiative.Withdraw(c.Name)
	}
	return p.Log.Note(journal.TypeNoir, "noir.change", c.Name, what).About(c, words.If(c.TakenOut && !wasOut, "threat.out", c.Name)), nil
}

// amend is change for a caller that doesn't need the note.
func (p Play) amend(ref sheet.Ref, change func(*sheet.Character) (words.Phrase, error)) error {
	_, err := p.change(ref, change)
	return err
}

// Trademark adds a trademark or edges to it. With remove it takes away the
// edges that are listed or, if none are, the trademark.
func (p Play) Trademark(ref sheet.Ref, name, edgeList string, remove bool) error {
	name, edges := p.Unmention(name), typed.List(p.Unmention(edgeList))
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		if !remove {
			t, err := c.AddTrademark(name, edges)
			if len(t.Edges) == 0 {
				return words.Say("noir.trademark", t.Name), err
			}
			return words.Say("noir.trademark_edges", t.Name, t.Edges), err
		}
		at, err := typed.Match("noun.trademark", name, c.TrademarkNames())
		if err != nil {
			return words.Phrase{}, err
		}
		t := &c.Trademarks[at]
		name = t.Name
		if len(edges) == 0 {
			c.Trademarks = slices.Delete(c.Trademarks, at, at+1)
			return words.Say("noir.loses_trademark", name), nil
		}
		for i, edge := range edges {
			edges[i], err = sheet.Edges.Remove(&t.Edges, edge)
			if err != nil {
				return words.Phrase{}, err
			}
		}
		return words.Say("noir.loses_edges", edges, name), nil
	})
}

// Flaw adds or removes a flaw.
func (p Play) Flaw(ref sheet.Ref, name string, remove bool) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		if remove {
			name, err := sheet.Flaws.Remove(&c.Flaws, name)
			return words.Say("noir.loses_flaw", name), err
		}
		name, err := sheet.Flaws.Add(&c.Flaws, p.Unmention(name))
		return words.Say("noir.flaw", name), err
	})
}

// Condition adds or removes a condition.
func (p Play) Condition(ref sheet.Ref, name string, remove bool) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		if remove {
			name, err := c.RemoveCondition(name)
			return words.Say("condition.ends", words.Term("condition", name)), err
		}
		name, err := c.AddCondition(p.Unmention(name), p.mayReferee())
		return words.Say("condition.begins", words.Term("condition", name)), err
	})
}

// Flask swaps Shaken for Drunk.
func (p Play) Flask(ref sheet.Ref) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		return words.Say("flask.swig"), c.Swig()
	})
}

// Moxie spends or regains Moxie.
func (p Play) Moxie(ref sheet.Ref, change int, reason string) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		if change == 0 {
			return words.Phrase{}, refusal.Illegal.Say("moxie.no_change", c.Name, c.Moxie)
		}
		reason, err := p.Prose("what.reason", reason)
		err = cmp.Or(err, c.ChangeMoxie(change))
		if change < 0 {
			return words.Say("moxie.spends", -change, words.Reason(reason), c.Moxie), err
		}
		return words.Say("moxie.gains", change, words.Reason(reason), c.Moxie), err
	})
}

// Grit sets how many injuries a character can carry.
func (p Play) Grit(ref sheet.Ref, grit int) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		waiting := c.Unplaced
		err := c.SetGrit(grit)
		return words.Sentences(words.Say("noir.grit", grit), placed(c, waiting)), err
	})
}
