package noir

import (
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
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
	return threat.ID, threat.CheckAble()
}

// OutOrBack ends a note about a threat, if it has just gone out or come back.
func OutOrBack(c *sheet.Character, wasOut bool) words.Phrase {
	return words.Sentences(words.If(c.TakenOut && !wasOut, "threat.down"), words.If(wasOut && !c.TakenOut, "injury.back"))
}

// SeenOutOrBack is all that players are told of the same, for a hidden NPC.
func SeenOutOrBack(c *sheet.Character, wasOut bool) words.Phrase {
	return words.Sentences(words.If(c.TakenOut && !wasOut, "threat.out", c.Name), words.If(wasOut && !c.TakenOut, "threat.back", c.Name))
}
