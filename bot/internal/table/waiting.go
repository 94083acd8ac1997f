package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table/scene"
)

// Waits lists what the round waits for.
func (o *Open) Waits() []scene.Wait {
	if !o.Scene.Underway() {
		return nil
	}
	return o.Field().Waits(o.Sealed)
}

// Answerers returns who can end a wait: the player, or the GMs for an NPC or a ruling.
func (o *Open) Answerers(w scene.Wait) []chat.UserID {
	if c := o.Cast.Get(w.Seat.Character); !c.NPC && w.Need != scene.NeedRuling {
		return []chat.UserID{c.Owner}
	}
	return o.Masters()
}

// Awaited lists the people who must act before the scene can go on.
func (o *Open) Awaited() []chat.UserID {
	if o.Scene.Underway() && o.Scene.Idle {
		return o.Masters()
	}
	var users []chat.UserID
	for _, w := range o.Waits() {
		for _, user := range o.Answerers(w) {
			if !slices.Contains(users, user) {
				users = append(users, user)
			}
		}
	}
	return users
}

// YetToRoll lists those whom the GM's latest request still waits for.
func (o *Open) YetToRoll() (users []chat.UserID) {
	if len(o.Asks) == 0 {
		return nil
	}
	for _, p := range o.Asks[len(o.Asks)-1].Players {
		user := p.User
		if c := o.Cast.Get(p.Character); c != nil {
			user = c.Owner
		}
		if !p.Rolled && !slices.Contains(users, user) {
			users = append(users, user)
		}
	}
	return users
}
