package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Threat is a Hard City opponent as typed. What it leaves out stays as it is, or is standard.
type Threat struct {
	Name, Tags  string
	Grit, Count *int
	Hidden      *bool
}

// standardThreatGrit has a threat go out at its second injury.
const standardThreatGrit = 2

// Threaten adds threats that are alike, or changes the one that has the name.
func (a GM) Threaten(t Threat) error {
	if t.Hidden != nil && *t.Hidden {
		a.keepSecret()
	}
	count := *cmp.Or(t.Count, new(1))
	name, err := sheet.Name("what.name", a.Unmention(t.Name))
	if err := cmp.Or(a.CheckGM("deed.threat"), err, refusal.Range("what.count", count, 1, scene.MaxSeats)); err != nil {
		return err
	}
	var made sheet.Cast
	for range count {
		c := a.Cast.Named(name)
		if c == nil || !c.Threat || count > 1 {
			c = sheet.New(name)
			if c.NPC, c.Noir, c.Threat, c.Grit = true, true, true, standardThreatGrit; count > 1 {
				c.Name, c.Extra = a.Cast.Numbered(name, 1), true
			}
			err = a.Roster().enrol(c)
		}
		if t.Tags != "" {
			c.Tags = nil
		}
		tags := slices.DeleteFunc(typed.List(a.Unmention(t.Tags)), typed.None)
		if err := cmp.Or(err, a.mark(c, Marks{Hidden: t.Hidden}), sheet.ThreatTags.AddAll(&c.Tags, tags), c.SetGrit(*cmp.Or(t.Grit, &c.Grit))); err != nil {
			return err
		}
		a.Use(c)
		made = append(made, c)
	}
	c := made[0]
	a.Log.Announce(journal.TypeNoir, words.Dots(words.Say("threat.added", made.Names()), words.Commas(c.Tags...), words.Say("threat.grit", c.Grit))).About(c, words.Phrase{})
	return nil
}
