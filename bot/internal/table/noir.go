package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
)

// SceneTags describes the table's list of scene tags. Each can help or hinder,
// so twice its limit fits one menu.
var SceneTags = sheet.Tags{Noun: "scene tag", Limit: 12}

// Detective is a Hard City sheet as its form gives it.
type Detective struct {
	Name string
	// Trademarks has one a line, with its edges after a colon.
	Trademarks  string
	Flaws       string
	Grit, Moxie *int
}

// CreateNoir makes a Hard City character, or writes the Hard City sheet of one
// of the actor's own that has that name.
func (a *Action) CreateNoir(d Detective) (*sheet.Character, error) {
	name, err := sheet.Name("A name", a.Unmention(d.Name))
	if err != nil {
		return nil, err
	}
	c := a.Cast.Named(name)
	if c == nil || c.Owner != a.User.ID {
		c = sheet.New(name)
		if err := a.enrol(c); err != nil {
			return nil, err
		}
	} else if len(c.Trademarks)+len(c.Flaws) > 0 {
		return nil, refusal.Illegal.Say("%s already has a Hard City sheet. Change it with `/noir trademark` and `/noir flaw`, or choose another name.", c.Name)
	}
	for _, t := range typed.Headed(a.Unmention(d.Trademarks)) {
		if _, err := c.AddTrademark(t.Head, t.Items); err != nil {
			return nil, err
		}
	}
	for _, flaw := range typed.List(a.Unmention(d.Flaws)) {
		if typed.None(flaw) || sheet.Index(c.Flaws, flaw) >= 0 {
			continue
		}
		if _, err := sheet.Flaws.Add(&c.Flaws, flaw); err != nil {
			return nil, err
		}
	}
	c.Noir, c.Moxie = true, *cmp.Or(d.Moxie, &c.Moxie)
	a.Log.Jot(journal.TypeCharacter, "%s creates **%s**.", a.actor(), c.Name)
	return c, cmp.Or(c.SetGrit(*cmp.Or(d.Grit, &c.Grit)), refusal.Range("Moxie", c.Moxie, 0, sheet.MaxScore))
}

// changeNoir applies a change to a Hard City sheet, and announces what it says.
func (a *Action) changeNoir(ref Ref, change func(*sheet.Character) (chat.Markup, error)) (*journal.Note, error) {
	c, err := a.Character(ref)
	if err != nil {
		return nil, err
	}
	what, err := change(c)
	if err != nil {
		return nil, err
	}
	if c.Noir = true; c.TakenOut && a.Initiative != nil {
		a.Initiative.withdraw(c.Name)
	}
	return a.Log.Note(journal.TypeNoir, "**%s** %s", c.Name, what), nil
}

func (a *Action) noir(ref Ref, change func(*sheet.Character) (chat.Markup, error)) error {
	_, err := a.changeNoir(ref, change)
	return err
}

// Trademark adds a trademark or edges to it. With remove it takes away the
// edges that are listed or, if none are, the trademark.
func (a *Action) Trademark(ref Ref, name, edgeList string, remove bool) error {
	name, edges := a.Unmention(name), typed.List(a.Unmention(edgeList))
	return a.noir(ref, func(c *sheet.Character) (chat.Markup, error) {
		if !remove {
			t, err := c.AddTrademark(name, edges)
			if len(t.Edges) == 0 {
				return chat.Format("has the trademark %s.", t.Name), err
			}
			return chat.Format("has the trademark %s, with %s.", t.Name, t.Edges), err
		}
		at, err := typed.Match("trademark", name, c.TrademarkNames())
		if err != nil {
			return "", err
		}
		t := &c.Trademarks[at]
		if name = t.Name; len(edges) == 0 {
			c.Trademarks = slices.Delete(c.Trademarks, at, at+1)
			return chat.Format("loses the trademark %s.", name), nil
		}
		for i, edge := range edges {
			if edges[i], err = sheet.Edges.Remove(&t.Edges, edge); err != nil {
				return "", err
			}
		}
		return chat.Format("loses %s, under %s.", edges, name), nil
	})
}

// Flaw adds or removes a flaw.
func (a *Action) Flaw(ref Ref, name string, remove bool) error {
	return a.noir(ref, func(c *sheet.Character) (chat.Markup, error) {
		if remove {
			name, err := sheet.Flaws.Remove(&c.Flaws, name)
			return chat.Format("loses the flaw %s.", name), err
		}
		name, err := sheet.Flaws.Add(&c.Flaws, a.Unmention(name))
		return chat.Format("has the flaw %s.", name), err
	})
}

// Condition adds or removes a condition.
func (a *Action) Condition(ref Ref, name string, remove bool) error {
	return a.noir(ref, func(c *sheet.Character) (chat.Markup, error) {
		if remove {
			name, err := c.RemoveCondition(name)
			return chat.Format("is no longer %s.", name), err
		}
		name, err := c.AddCondition(a.Unmention(name), a.IsGM() || a.unclaimed())
		return chat.Format("is now **%s**.", name), err
	})
}

// Flask swaps Shaken for Drunk.
func (a *Action) Flask(ref Ref) error {
	return a.noir(ref, func(c *sheet.Character) (chat.Markup, error) {
		return "reaches for the hip flask: no longer Shaken, but **Drunk**. 🥃", c.Swig()
	})
}

// Moxie spends or regains Moxie.
func (a *Action) Moxie(ref Ref, change int, reason string) error {
	return a.noir(ref, func(c *sheet.Character) (chat.Markup, error) {
		if change == 0 {
			return "", refusal.Illegal.Say("A change of 0 changes nothing. %s has %d Moxie.", c.Name, c.Moxie)
		}
		reason, err := a.words("A reason", reason)
		err = cmp.Or(err, c.ChangeMoxie(change))
		if change < 0 {
			return chat.Format("spends %d Moxie%s, and has **%d** left.", -change, because(reason), c.Moxie), err
		}
		return chat.Format("gains %d Moxie%s, and has **%d**.", change, because(reason), c.Moxie), err
	})
}

// Grit sets how many injuries a character can carry.
func (a *Action) Grit(ref Ref, grit int) error {
	return a.noir(ref, func(c *sheet.Character) (chat.Markup, error) {
		waiting := c.Unplaced
		err := c.SetGrit(grit)
		return chat.Format("now has Grit **%d**.%s", grit, placed(c, waiting)), err
	})
}

// Tag adds or removes a scene tag.
func (a *Action) Tag(name string, remove bool) (err error) {
	if remove {
		name, err = SceneTags.Remove(&a.Tags, name)
		a.Log.Note(journal.TypeNoir, "🏷️ The scene tag **%s** is gone.", name)
		return err
	}
	name, err = SceneTags.Add(&a.Tags, a.Unmention(name))
	a.Log.Note(journal.TypeNoir, "🏷️ New scene tag: **%s**. It can help or hinder any check.", name)
	return err
}
