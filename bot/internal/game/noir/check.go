package noir

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/hardcity"
)

// Checking is a Hard City check as someone asks for it.
type Checking struct {
	Character        sheet.Ref
	For              string
	To               journal.Audience
	Tracker, Against string
}

// checkMaker returns who makes a check, which is nil for someone with no character.
func (p Play) checkMaker(ref sheet.Ref) (*sheet.Character, error) {
	if ref == (sheet.Ref{}) {
		return p.CharacterOf(p.User), nil
	}
	c, err := p.Character(ref)
	if err == nil && c.NPC {
		return nil, refusal.Illegal.Say("check.npc", c.Name)
	}
	return c, err
}

// readyCheck is a check that is ready to roll.
type readyCheck struct {
	character *sheet.Character
	pool      hardcity.Pool
	tags      Dice
	reason    string
	to        journal.Audience
	against   sheet.ID
	// secret withholds the Danger dice.
	secret  bool
	tracker string
	// answerSave takes the outcome, if the check answers a save.
	answerSave func(hardcity.Outcome)
}

func (p Play) prepare(c Checking) (t readyCheck, err error) {
	t.to = c.To
	t.against, err = p.FindThreat(c.Against)
	if err := cmp.Or(err, p.CheckAudience(c.To)); err != nil {
		return t, err
	}
	t.character, err = p.checkMaker(c.Character)
	if err != nil {
		return t, err
	}
	t.reason, err = p.Prose("what.reason", c.For)
	if err != nil {
		return t, err
	}
	t.tracker, err = p.TrackerFor(c.Tracker, c.To)
	return t, err
}

// Check rolls a pool that is given as numbers of dice, with no builder.
func (p Play) Check(c Checking, pool hardcity.Pool) error {
	t, err := p.prepare(c)
	if err := cmp.Or(err, t.character.CheckAble()); err != nil {
		return err
	}
	t.pool = pool
	return p.roll(t)
}

// CheckToSave is Check for a save against a hazard. It hands the outcome to answerSave.
func (p Play) CheckToSave(c *sheet.Character, hazard string, pool hardcity.Pool, answerSave func(hardcity.Outcome)) error {
	return p.roll(readyCheck{character: c, reason: hazard, pool: pool, answerSave: answerSave})
}

func (p Play) roll(t readyCheck) error {
	if err := scene.CheckPool(t.pool); err != nil && !t.secret {
		return err
	}
	e := &journal.Check{Name: p.Actor(), For: t.reason, ActionTags: t.tags.Action, DangerTags: t.tags.Danger, Save: t.answerSave != nil, Terms: journal.SecretIf(t.secret)}
	if threat := p.Cast.Get(t.against); threat != nil {
		e.Against, e.Threat = threat.Name, threat.ID
		if t.to == journal.ToTable {
			p.UseOpenly(threat)
		}
	}
	if c := t.character; c != nil {
		e.Name, e.Character = c.Name, c.ID
		p.Use(c)
		if t.tags.Moxie {
			if err := c.ChangeMoxie(-1); err != nil {
				return err
			}
			e.Moxie = new(c.Moxie)
			if t.to == journal.ToSelf {
				p.Log.NoteSilently(journal.TypeNoir, "check.private_moxie", c.Name)
			}
		}
	}
	p.Log.Check(t.to, p.Actor(), e, t.pool)
	p.countOutcome(t.tracker, e.Outcome, e.Boons)
	if t.answerSave != nil {
		t.answerSave(e.Outcome)
	}
	return nil
}
