package table

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// readBlock reads typed ratings, or a whole stat block. For a player's character,
// a rating of no known ability is a slip to refuse, and not one to invent.
func readBlock(c *sheet.Character, text string) (typed.Block, error) {
	block, err := typed.StatBlock(text)
	if err != nil && c.NPC {
		// A block needs one of a Fury's abilities, which an NPC's own abilities and defences may come without.
		if own, ownErr := typed.StatBlock("Shrink 0, " + text); ownErr == nil && (len(own.Own) > 0 || own.HitThreshold != nil || own.Armor != nil) {
			delete(own.Scores, "Shrink")
			return own, nil
		}
	}
	if !c.NPC && (err != nil || len(block.Own) > 0) {
		_, strict := typed.Build(text)
		return block, cmp.Or(strict, err, refusal.Unknown.Say("build.not_general", block.Own))
	}
	return block, err
}

// takeBlock puts a block on a sheet, and says what of it went to the notes. Only
// a GM sets a skill, or raises a pool.
func (a Sheets) takeBlock(c *sheet.Character, block typed.Block) error {
	for _, written := range slices.Sorted(maps.Keys(block.Scores)) {
		ability, err := c.NewAbility(string(written))
		if err != nil {
			return err
		}
		score := block.Scores[written]
		c.Rate(fury.Build{ability: score.Rating})
		if score.Pool != score.Rating && (a.IsGM() || score.Pool < c.Pool(ability)) {
			c.SetPool(ability, max(score.Pool, sheet.Floor(ability)))
		}
	}
	if block.Vehicle != nil {
		c.SetVehicle(sheet.Vehicle(*block.Vehicle))
	}
	if block.Skill != nil && a.IsGM() {
		if err := c.SetSkill(block.Skill); err != nil {
			return err
		}
	}
	a.addToNotes(c, a.MentionsToNames(block.Notes))
	if c.NPC { // only an NPC's notes are kept from the players
		a.addToNotes(c, a.MentionsToNames(chat.Clean(strings.Join(block.Secrets, " · "))))
	} else if len(block.Secrets) > 0 {
		a.tell("sheets.secrets_left_out", len(block.Secrets), c.Name)
	}
	return c.SetDefence(block.HitThreshold, block.Armor)
}

// addToNotes keeps what has no other place on a sheet, and says so.
func (a scope) addToNotes(c *sheet.Character, extra string) {
	if strings.Contains(c.Notes, extra) {
		return
	}
	whole := strings.TrimSpace(c.Notes + " " + extra)
	c.Notes = sheet.Shorten(whole, sheet.MaxNotes)
	a.Told = append(a.Told, words.Sentences(words.Say("sheets.noted", c.Name, chat.Cut(extra, sheet.MaxText)), words.If(c.Notes != whole, "sheets.notes_cut", c.Name, sheet.MaxNotes)))
}
