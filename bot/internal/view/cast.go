package view

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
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

// Cast lists the table's characters.
func Cast(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	for _, c := range s.Cast {
		switch {
		case c.NPC:
			p.put(npcEntry(c))
		case len(s.Cast.Of(c.Owner)) > 1 && s.CharacterOf(c.Owner) == c:
			p.line("cast.active", c.Name, c.Owner)
		default:
			p.line("cast.entry", c.Name, c.Owner)
		}
	}
	if len(s.Cast) == 0 {
		p.line("cast.empty")
	}
	return p.messages()
}

// markedName is a character's name, with what its GM must keep in mind.
func markedName(c *sheet.Character) words.Phrase {
	return words.Say("screen.marked", c.Name, words.Aside(words.If(c.Hidden && !c.Masked, "board.hidden"), words.If(c.OutOfAction(), "line.plain", c.State())))
}

func standingThreats(s table.Seen) sheet.Cast {
	return noir.Threats(s.Cast).Where(func(c *sheet.Character) bool { return !c.OutOfAction() })
}

func playersCharacters(s table.Seen) sheet.Cast {
	return s.Cast.Where(func(c *sheet.Character) bool { return !c.NPC && !c.OutOfAction() })
}
