package table

import (
	"cmp"
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// findCast is the one lookup of characters. It sets Cast to those whom the viewer
// knows: the table's own, and then its campaign's. A hidden NPC is left out for
// a player who has yet to meet it, so that no reply or refusal can tell of one.
// It is called again whenever a character, a seat's stats or a GM comes or goes.
func (o *Open) findCast() {
	for _, c := range o.everyone() {
		c.MetHere = c.Hidden && o.hasMet(c.ID)
		c.PlayWith(nil)
		if o.Scene.Live() {
			c.PlayWith(o.SeatStats[c.ID])
		}
	}
	gm := slices.Contains(o.ActingGMs(), o.viewer)
	known := func(c *sheet.Character) bool { return gm || !c.Unmet() }

	o.Cast = o.Locals.Where(known)
	localNames := map[string]bool{}
	for _, c := range o.Cast {
		localNames[typed.Fold(c.Name)] = true
	}
	for _, member := range o.members().Where(known) {
		// A name means the table's own character, until that clash is settled.
		if len(localNames) == 0 || !localNames[typed.Fold(member.Name)] || o.Scene.Seat(member.ID) != nil {
			o.Cast = append(o.Cast, member)
		}
	}
}

// hasMet reports whether this table knows a hidden NPC, even if no other does.
func (o *Open) hasMet(id sheet.ID) bool {
	return slices.Contains(o.MetHere, id) || o.Scene.Seat(id) != nil
}

// members returns the campaign's cast, if there is a campaign.
func (o *Open) members() sheet.Cast {
	if o.campaign == nil {
		return nil
	}
	return o.campaign.Cast
}

// everyone returns every stored character, whether or not the viewer knows it.
func (o *Open) everyone() sheet.Cast { return slices.Concat(o.Locals, o.members()) }

// Regulars returns those of the Cast who are the table's own, or have played here.
func (o *Open) Regulars() sheet.Cast { return o.Cast.Where(o.isRegular) }

func (o *Open) isRegular(c *sheet.Character) bool {
	return o.Locals.Get(c.ID) != nil || slices.Contains(o.Played, c.ID)
}

// CharacterOf returns the character that a player means when they name none: the
// one who is in this table's scene, or else the one that they last used here, or
// else their active one. It is nil if they have none.
func (o *Open) CharacterOf(user chat.UserID) *sheet.Character {
	own := o.Cast.Of(user)
	seated := own.Where(func(c *sheet.Character) bool { return o.seated(c.ID) })
	running := seated.Where(func(c *sheet.Character) bool { return o.Scene.Seat(c.ID).Running() })
	last := o.LastUsed[user]
	return cmp.Or(running.Get(last), running.Active(user), own.Get(last), seated.Active(user), own.Active(user))
}

// Find returns any character that the visitor knows.
func (v Visitor) Find(ref sheet.Ref) (*sheet.Character, error) {
	switch {
	case ref.Name != "" && len(v.Cast) == 0:
		return nil, refusal.Unknown.Say("character.none_called", v.MentionsToNames(ref.Name))
	case ref.Name != "":
		return v.Cast.Match("noun.character", v.MentionsToNames(ref.Name))
	case ref.ID != 0:
		if c := v.Cast.Get(v.CurrentID(ref.ID)); c != nil {
			return c, nil
		}
		return nil, refusal.Stale.Say("stale.character")
	}
	if c := v.CharacterOf(v.User.ID); c != nil {
		return c, nil
	}
	return nil, refusal.Unknown.Say("character.you_have_none")
}

// Character returns a character that the visitor Controls.
func (v Visitor) Character(ref sheet.Ref) (*sheet.Character, error) {
	c, err := v.Find(ref)
	switch {
	case err != nil || v.Controls(c):
		return c, err
	case c.NPC:
		return nil, v.CheckGM("deed.act_for_npc")
	}
	return nil, refusal.Forbidden.Say("character.not_yours_to_act", c.Name)
}

// meet records that the table's players have seen a character. What a private
// thread has met stays unknown outside it.
func (o *Open) meet(c *sheet.Character) {
	switch {
	case !c.Hidden || c.Met:
	case o.Private:
		o.MetHere, c.MetHere = withEach(o.MetHere, c.ID), true
	default:
		c.Met = true
	}
}

// markPlayed makes one of the campaign's cast a regular here.
func (o *Open) markPlayed(id sheet.ID) {
	if o.members().Get(id) != nil {
		o.Played = withEach(o.Played, id)
	}
}

// Use records that the visitor has acted with a character, so that it is the one
// that their next command here means.
func (v Visitor) Use(c *sheet.Character) {
	v.markPlayed(c.ID)
	if !c.NPC && c.Owner == v.User.ID {
		v.setLastUsed(c)
	}
}

func (o *Open) setLastUsed(c *sheet.Character) {
	o.LastUsed = orEmpty(o.LastUsed)
	o.LastUsed[c.Owner] = c.ID
}

// UseOpenly is Use for a character who acts where the whole table sees it. A hidden NPC is then met.
func (v Visitor) UseOpenly(c *sheet.Character) {
	v.Use(c)
	v.meet(c)
}

// rename changes a character's name wherever the table keeps it.
func (g *Game) rename(c *sheet.Character, name string) {
	g.Initiative.Rename(c.Name, name)
	g.Scene.Rename(c.Name, name)
	c.Name = name
}

// unseat takes a character out of the table's scene and its initiative.
func (g *Game) unseat(c *sheet.Character) {
	if g.Scene != nil {
		g.Scene.Remove(c.ID)
	}
	g.Initiative.Withdraw(c)
}

// dropAbsent clears what refers to characters who have been deleted at another table.
func (o *Open) dropAbsent() {
	everyone := o.everyone()
	absent := func(id sheet.ID) bool { return everyone.Get(id) == nil }
	o.Played, o.MetHere = slices.DeleteFunc(o.Played, absent), slices.DeleteFunc(o.MetHere, absent)
	maps.DeleteFunc(o.LastUsed, func(user chat.UserID, id sheet.ID) bool { return absent(id) || everyone.Get(id).Owner != user })
	maps.DeleteFunc(o.Renumbered, func(_, id sheet.ID) bool { return absent(id) })
	if o.Scene == nil {
		return
	}
	for _, seat := range o.Scene.Where(func(s *scene.Seat) bool { return absent(s.Character) }) {
		// A running scene protects those whom it needs, until its channel is deleted.
		if o.needs(seat) {
			o.Scene = nil
			return
		}
		o.Scene.Remove(seat.Character)
	}
}
