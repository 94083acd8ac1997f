package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Visitor is one person at a table. It answers what they may do.
type Visitor struct {
	*Open
	User chat.User
}

// lastingGMs returns where the GMs are stored: on the campaign, or else on the table.
func (o *Open) lastingGMs() *[]chat.UserID {
	if o.campaign != nil {
		return &o.campaign.GMs
	}
	return &o.GMs
}

// ActingGMs returns the GMs or, at a table without one, the scene's host.
func (o *Open) ActingGMs() []chat.UserID {
	gms := *o.lastingGMs()
	if len(gms) == 0 && o.Host != "" && !o.InCampaign() {
		return []chat.UserID{o.Host}
	}
	return gms
}

// IsGM reports whether the visitor may do what a GM may.
func (v Visitor) IsGM() bool { return slices.Contains(v.ActingGMs(), v.User.ID) }

// claimable reports whether nobody stands in the way of a claim to be GM. The host of a
// scene that has ended still acts as GM, but no longer blocks one.
func (o *Open) claimable() bool {
	return len(*o.lastingGMs()) == 0 && (len(o.ActingGMs()) == 0 || !o.Scene.Live())
}

// CheckGM refuses anyone but a GM. What completes "Only a GM can".
func (v Visitor) CheckGM(what words.Key) error {
	switch {
	case v.IsGM():
		return nil
	case v.claimable():
		return refusal.NoGM.Say("gm.needed_none", what)
	}
	return refusal.Forbidden.Say("gm.needed", what, v.ActingGMs())
}

// runs reports whether a user is the one who plays a character.
func (o *Open) runs(user chat.UserID, c *sheet.Character) bool {
	if c.NPC {
		return slices.Contains(o.ActingGMs(), user)
	}
	return c.Owner == user
}

// Controls reports whether the visitor may change a character, or act for it
// in the open.
func (v Visitor) Controls(c *sheet.Character) bool { return v.runs(v.User.ID, c) || v.IsGM() }

// CheckLive refuses unless there is a lobby or a scene under way.
func (o *Open) CheckLive() error {
	if !o.Scene.Live() {
		return refusal.Illegal.Say("scene.none")
	}
	return nil
}

// CheckUnderway refuses unless a scene has started and has yet to end.
func (o *Open) CheckUnderway() error {
	if err := o.CheckLive(); err != nil || o.Scene.Underway() {
		return err
	}
	return refusal.Illegal.Say("scene.not_started", o.Scene.Kind)
}

// CheckEpoch refuses a button from an earlier lobby or round.
func (o *Open) CheckEpoch(epoch chat.Snowflake) error {
	switch {
	case epoch == o.Epoch:
		return nil
	case o.Scene.Underway():
		return refusal.Stale.Say("stale.round", o.Scene.Round)
	case o.Scene.Live():
		return refusal.Stale.Say("stale.lobby")
	}
	return refusal.Stale.Say("stale.scene")
}

// CheckShown refuses a button on a message that is older than the table. Ids
// start again with each table, so it would mean someone or something else.
func (o *Open) CheckShown(shown chat.Snowflake) error {
	if shown != 0 && shown < o.Born {
		return refusal.Stale.Say("stale.table")
	}
	return nil
}

// CheckGMIfAny lets anyone through at a table that has no GM.
func (v Visitor) CheckGMIfAny(what words.Key) error {
	if v.claimable() {
		return nil
	}
	return v.CheckGM(what)
}

// PlaysHere reports whether the visitor is a GM here, or has a character. That takes no seat in a scene.
func (v Visitor) PlaysHere() bool { return v.IsGM() || len(v.Cast.Of(v.User.ID)) > 0 }

func (o *Open) checkNotBetween() error {
	if o.Scene.Underway() && o.Scene.Between {
		return refusal.Illegal.Say("round.between", o.Scene.Round)
	}
	return nil
}
