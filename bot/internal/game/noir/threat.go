package noir

import (
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Threats returns the opponents among some characters.
func Threats(cast sheet.Cast) sheet.Cast {
	return cast.Where(func(c *sheet.Character) bool { return c.Threat })
}

// FindThreat returns the threat that someone typed, if they typed one.
func (p Play) FindThreat(name string) (sheet.ID, error) {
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
	return threat.ID, CheckStanding(threat)
}
