package noir

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/hardcity"
)

// Threats returns the opponents among some characters.
func Threats(cast sheet.Cast) sheet.Cast {
	return cast.Where(func(c *sheet.Character) bool { return c.Threat })
}

// Face returns the threat that someone typed, if they typed one. Players have then met it.
func (p Play) Face(name string) (sheet.ID, error) {
	threats := Threats(*p.Cast)
	switch {
	case name == "":
		return 0, nil
	case len(threats) == 0:
		return 0, refusal.Unknown.Say("threat.none")
	}
	threat, err := threats.Match("noun.threat", name)
	if err != nil {
		return 0, err
	}
	threat.Met, threat.Offstage = threat.Hidden, false
	return threat.ID, CheckStanding(threat)
}

// Tick adds a success or a failure to a tracker by hand.
func (p Play) Tick(name string, success bool) error {
	t, err := p.FindTracker(name)
	if err := cmp.Or(p.CheckGMIfAny("deed.tick"), err); err != nil {
		return err
	}
	p.record(t, &journal.Check{Outcome: map[bool]hardcity.Outcome{true: hardcity.Success, false: hardcity.Failure}[success]})
	return nil
}
