package table

import (
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/hardcity"
)

// Checking is a Hard City check as someone asks for it.
type Checking struct {
	Character Ref
	For       string
	Private   bool
	Tracker   string
}

// checker returns who makes a check, which is nil for someone with no character.
func (v Visitor) checker(ref Ref) (*sheet.Character, error) {
	if ref == (Ref{}) {
		return v.Cast.Active(v.User.ID), nil
	}
	c, err := v.Character(ref)
	if err == nil && c.NPC {
		return nil, refusal.Illegal.Say("%s is an NPC, and in Hard City only players roll. Have a player defend, with `/gm ask`.", c.Name)
	}
	return c, err
}

// checkStanding refuses a character who is taken out.
func checkStanding(c *sheet.Character) error {
	if c != nil && c.TakenOut {
		return refusal.Illegal.Say("%s is taken out, and can't act until `/noir heal` brings them back.", c.Name)
	}
	return nil
}

// throwing is a check that is ready to roll.
type throwing struct {
	character *sheet.Character
	pool      hardcity.Pool
	tags      Dice
	reason    string
	private   bool
	tracker   *Tracker
	save      *scene.Save
}

func (a *Action) prepare(c Checking) (t throwing, err error) {
	t.private = c.Private
	if t.character, err = a.checker(c.Character); err != nil {
		return t, err
	}
	if t.reason, err = a.words("A reason", c.For); err != nil || c.Tracker == "" {
		return t, err
	}
	if c.Private {
		return t, refusal.Illegal.Say("A tracker is public, so a private check can't count towards it. Leave out one of the two.")
	}
	t.tracker, err = a.FindTracker(c.Tracker)
	return t, err
}

// Check rolls a pool that is given outright.
func (a *Action) Check(c Checking, pool hardcity.Pool) error {
	t, err := a.prepare(c)
	if err != nil {
		return err
	}
	t.pool = pool
	return a.throw(t)
}

func (a *Action) throw(t throwing) error {
	if err := scene.CheckPool(t.pool); err != nil {
		return err
	}
	e := &journal.Check{Name: a.rollerName(t.character), For: t.reason, ActionTags: t.tags.Action, DangerTags: t.tags.Danger, Save: t.save != nil}
	if c := t.character; c != nil {
		e.Character = c.ID
		if t.tags.Moxie {
			if err := c.ChangeMoxie(-1); err != nil {
				return err
			}
			if e.Moxie = new(c.Moxie); t.private {
				a.Log.Jot(journal.TypeNoir, "**%s** spends 1 Moxie on a private check.", c.Name)
			}
		}
	}
	e.Throw(t.pool, a.diceFor(journal.TypeCheck, e, t.private))
	if t.tracker != nil {
		a.record(t.tracker, e)
	}
	if t.save != nil {
		a.play().SaveByCheck(t.save, e.Outcome)
	}
	return nil
}
