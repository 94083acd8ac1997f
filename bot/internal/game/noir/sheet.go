package noir

import (
	"cmp"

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
	name, err := sheet.Name("what.name", p.MentionsToNames(d.Name))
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
	if err := p.write(c, d); err != nil {
		return nil, err
	}
	p.Log.NoteSilently(journal.TypeCharacter, "character.creates", p.Actor(), c.Name)
	return c, nil
}

// write puts a form's trademarks, flaws, Grit and Moxie on a sheet, in place of those that it has.
func (p Play) write(c *sheet.Character, d Detective) error {
	written := typed.WriteUp(p.MentionsToNames(d.Trademarks))
	_, unlisted := ListTrademarks(c)
	c.Noir, c.Trademarks, c.Flaws = true, nil, nil
	for _, t := range written.Trademarks {
		if _, err := c.AddTrademark(t.Head, t.Items); err != nil {
			return err
		}
	}
	for _, t := range unlisted {
		if _, err := c.AddTrademark(t.Name, t.Edges); err != nil {
			return err
		}
	}
	for _, flaw := range append(written.Flaws, typed.List(p.MentionsToNames(d.Flaws))...) {
		if typed.None(flaw) || sheet.Index(c.Flaws, flaw) >= 0 {
			continue
		}
		if _, err := sheet.Flaws.Add(&c.Flaws, flaw); err != nil {
			return err
		}
	}
	if moxie := cmp.Or(written.Moxie, d.Moxie); moxie != nil && *moxie != c.RestedMoxie() {
		if err := c.SetFullMoxie(*moxie); err != nil {
			return err
		}
	}
	return c.SetGrit(*cmp.Or(written.Grit, d.Grit, &c.Grit))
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
	return p.Log.Note(journal.TypeNoir, "noir.change", c.Name, what).About(c, SeenOutOrBack(c, wasOut)), nil
}

// amend is change for a caller that doesn't need the note.
func (p Play) amend(ref sheet.Ref, change func(*sheet.Character) (words.Phrase, error)) error {
	_, err := p.change(ref, change)
	return err
}

// Condition adds or removes a condition.
func (p Play) Condition(ref sheet.Ref, name string, remove bool) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		if remove {
			name, err := c.RemoveCondition(name)
			return words.Say("condition.ends", words.Term("condition", name)), err
		}
		name, err := c.AddCondition(p.MentionsToNames(name), p.mayReferee())
		return words.Say("condition.begins", words.Term("condition", name)), err
	})
}

// Flask swaps Shaken for Drunk.
func (p Play) Flask(ref sheet.Ref) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		if err := c.CheckAble(); err != nil {
			return words.Phrase{}, err
		}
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
