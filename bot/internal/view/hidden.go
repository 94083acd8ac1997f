package view

import (
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// hiddenMark tells a GM that an NPC in a list is hidden, and whether its very name
// is still a secret. It says nothing to a player, whose copy of the sheet is masked.
func hiddenMark(c *sheet.Character) words.Phrase {
	switch {
	case !c.Hidden || c.Masked:
		return words.Phrase{}
	case c.Unmet():
		return words.Say("cast.unmet")
	}
	return words.Say("cast.hidden")
}

// npcEntry is the line, in a list of characters, of one who has no player.
func npcEntry(c *sheet.Character) words.Phrase {
	if c.WaitsForPlayer() {
		return words.Say("cast.pregen", c.Name)
	}
	return words.Dots(words.Say("cast.npc", c.Name), hiddenMark(c))
}

// markedNames names characters for a list that runs on, with the hidden ones marked.
func markedNames(cast sheet.Cast) (names []words.Phrase) {
	for _, c := range cast {
		names = append(names, words.Say("line.with_aside", c.Name, words.Aside(hiddenMark(c))))
	}
	return names
}
