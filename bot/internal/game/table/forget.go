package table

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Forget removes the actor from the table: their characters, seats, secrets
// and place as GM.
func (a Records) Forget() {
	user := a.User.ID
	for _, c := range a.Cast.Of(user) {
		a.Initiative.Withdraw(c.Name)
		// What is announced from here on no longer names them.
		unnamed := a.Cast.FreeName(a.spell(words.Say("name.a_player")))
		a.Scene.Rename(c.Name, unnamed)
		c.Name = unnamed
		if seat := a.Scene.Seat(c.ID); seat != nil && a.Scene.Underway() {
			if seat.Running() {
				a.Lobby().leave(seat)
			}
			// A chase can't outlast its runner's records.
			if seat.Role == scene.Runner && len(a.Scene.Runners()) == 1 {
				a.play().Conclude()
				a.newEpoch()
			}
		}
		a.Sheets().discard(c)
	}
	for _, ask := range a.Asks {
		ask.Players = slices.DeleteFunc(ask.Players, func(p Asked) bool { return p.User == user })
	}
	if a.GM().depose(user); a.Challenger == user {
		a.Challenger = ""
	}
	delete(a.table.secrets.Builders, user)
	maps.DeleteFunc(a.table.secrets.Rollers, func(_ int64, by chat.UserID) bool { return by == user })
	a.Log.Jot(journal.TypeTable, "forget.logged")
}

// CheckDeleter refuses anyone but a GM, or someone with Manage Server.
func (v Visitor) CheckDeleter() error {
	if v.User.Manager {
		return nil
	}
	return v.CheckGM("deed.delete_table")
}
