package table

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These say where a character is in play, and what that forbids at this table and at its campaign's others.

// seated reports whether a character has a seat in a lobby, or in a scene under way.
func (g *Game) seated(id sheet.ID) bool { return g.Scene.Live() && g.Scene.Seat(id) != nil }

// running reports whether a character is still in a scene under way.
func (o *Open) running(c *sheet.Character) bool {
	seat := o.Scene.Seat(c.ID)
	return o.Scene.Underway() && seat != nil && seat.Running()
}

// inScene reports whether a character is a participant in a scene under way, if only a crashed one.
func (o *Open) inScene(c *sheet.Character) bool {
	seat := o.Scene.Seat(c.ID)
	return o.Scene.Underway() && seat != nil && seat.Out != scene.Left
}

// needs reports whether the scene under way can't do without a seat's character.
// A chase is measured from its runner, even one who has left.
func (o *Open) needs(seat *scene.Seat) bool {
	return o.Scene.Underway() && seat != nil && (seat.Out != scene.Left || seat.Role == scene.Runner)
}

// runningElsewhere returns another table at which a character is running, if any.
func (o *Open) runningElsewhere(c *sheet.Character) chat.ChannelID {
	return o.campaign.Elsewhere(c.ID, o.Channel, campaign.Running)
}

// protectedElsewhere returns another table whose running scene needs a character, if any.
func (o *Open) protectedElsewhere(c *sheet.Character) chat.ChannelID {
	return o.campaign.Elsewhere(c.ID, o.Channel, campaign.Running, campaign.Out)
}

// poolsElsewhere returns another table whose scene is spending the very pools that
// are in play here, if any.
func (o *Open) poolsElsewhere(c *sheet.Character) chat.ChannelID {
	if o.campaign == nil || o.campaign.Pools != campaign.Carry || (o.Scene.Live() && o.SeatStats[c.ID] != nil) {
		return ""
	}
	return o.runningElsewhere(c)
}

// SeatedError is the refusal of something for a character who sits at another table.
type SeatedError struct {
	error
	Table chat.ChannelID
}

func (e SeatedError) Unwrap() error { return e.error }

// tableWords names one of the campaign's tables, unless it is a private thread.
func (o *Open) tableWords(there chat.ChannelID) words.Phrase {
	if o.campaign.Table(there).Private {
		return words.Say("campaign.private_thread")
	}
	return words.Say("line.plain", there)
}

// checkNotAt refuses a character who is at another table, which is empty for none.
// The key's sentence goes on from one that says where they are.
func (v Visitor) checkNotAt(there chat.ChannelID, c *sheet.Character, key words.Key) error {
	if there == "" {
		return nil
	}
	return SeatedError{refusal.Illegal.Say(key, words.Say("campaign.seated", c.Name, v.tableWords(there))), there}
}

// checkFree refuses a player's character who can't sit down here.
func (v Visitor) checkFree(c *sheet.Character) error {
	if c.NPC {
		return nil
	}
	return v.checkNotAt(v.poolsElsewhere(c), c, "campaign.one_scene")
}

// checkUnlocked refuses a player's change to the ratings or pools of a character who is down, or in a running scene.
func (v Visitor) checkUnlocked(c *sheet.Character, what words.Key) error {
	if !v.IsGM() && c.Down() && !v.inScene(c) {
		return refusal.Forbidden.Say("character.down", c.Name, c.State())
	}
	return v.checkBetweenScenes(c, what)
}

// checkBetweenScenes refuses a player's change to a character who is in a running
// scene, at this table or any other.
func (v Visitor) checkBetweenScenes(c *sheet.Character, what words.Key) error {
	switch {
	case v.IsGM():
		return nil
	case v.inScene(c):
		return refusal.Forbidden.Say("character.locked", c.Name, v.Scene.Kind, what)
	}
	return v.checkNotAt(v.protectedElsewhere(c), c, "campaign.locked")
}

// MayRefresh reports whether the visitor may now raise the pools of a character whom they control.
func (v Visitor) MayRefresh(c *sheet.Character) bool {
	return v.checkUnlocked(c, "deed.raise_pools") == nil
}

// MayChangeVehicle is MayRefresh for the character's vehicle.
func (v Visitor) MayChangeVehicle(c *sheet.Character) bool {
	return v.checkBetweenScenes(c, "deed.change_vehicle") == nil
}
