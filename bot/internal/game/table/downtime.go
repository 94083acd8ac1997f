package table

import (
	"cmp"
	"regexp"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// Downtime is what a GM gives the players between cases.
type Downtime struct{ scope }

// Heal gives back the Health, and clears the injuries and conditions, of every
// player's character who is alive and in no running scene.
func (a Downtime) Heal() error {
	if err := a.CheckGM("deed.heal_all"); err != nil {
		return err
	}
	var healed, passed []string
	for _, c := range a.Cast.Where(func(c *sheet.Character) bool { return !c.NPC }) {
		if a.running(c) || a.runningElsewhere(c) != "" || c.Harm() == fury.Dead {
			passed = append(passed, c.Name)
			continue
		}
		if c.Pool(fury.Health) < c.Rating(fury.Health) || len(c.Injuries)+len(c.Conditions) > 0 || c.TakenOut {
			c.Refresh(fury.Health)
			c.HealAll()
			c.Conditions = []string{}
			healed = append(healed, c.Name)
		}
	}
	left := words.If(len(passed) > 0, "refresh.passed", passed)
	if len(healed) == 0 {
		return refusal.Illegal.Saying(words.Sentences(words.Say("case.nobody_hurt"), left))
	}
	a.Log.Announce(journal.TypePool, words.Sentences(words.Say("case.healed", a.actor(), healed), left))
	return nil
}

// Award gives build points to some players' Furies, or to all of them if who is
// empty. Fewer than none takes back points that were awarded.
func (a Downtime) Award(points int, who string) error {
	if err := a.CheckGM("deed.award"); err != nil {
		return err
	}
	if points == 0 {
		return refusal.Illegal.Say("award.zero")
	}
	furies, err := a.awardees(who)
	if err := cmp.Or(refusal.Range("what.award", points, -sheet.MaxAwarded, sheet.MaxAwarded), err); err != nil {
		return err
	}
	for _, c := range furies {
		if err := c.Award(points); err != nil {
			return err
		}
	}
	if points < 0 {
		a.Log.Note(journal.TypeCharacter, "award.taken_back", -points, a.actor(), furies.Names())
	} else {
		a.Log.Note(journal.TypeCharacter, "award.given", points, a.actor(), furies.Names())
	}
	return nil
}

// PlayersFuries returns the characters that can be awarded build points.
func (v Visitor) PlayersFuries() sheet.Cast {
	return v.Cast.Where(func(c *sheet.Character) bool { return !c.NPC && !c.OnlyNoir() })
}

var adjacentMentions = regexp.MustCompile(`>\s*<@`)

func (a Downtime) awardees(who string) (chosen sheet.Cast, _ error) {
	furies := a.PlayersFuries()
	if len(furies) == 0 {
		return nil, refusal.Illegal.Say("award.nobody")
	}
	for _, item := range typed.ListAmong(a.MentionsToNames(adjacentMentions.ReplaceAllString(who, ">, <@")), furies.Names()) {
		for _, name := range a.several(item) {
			if meansEveryone(name) && furies.Named(name) == nil {
				return furies, nil
			}
			c, err := furies.Match("noun.players_fury", name)
			if err != nil {
				return nil, err
			}
			chosen = withEach(chosen, c)
		}
	}
	if len(chosen) == 0 {
		return furies, nil
	}
	return chosen, nil
}
