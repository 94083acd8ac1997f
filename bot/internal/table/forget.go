package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
)

// Forget removes the actor from the table: their characters, seats, secrets
// and place as GM.
func (a *Action) Forget() {
	user := a.User.ID
	for _, c := range a.Cast.Of(user) {
		if a.Initiative != nil {
			a.Initiative.withdraw(c.Name)
		}
		// What is announced from here on no longer names them.
		unnamed := a.Cast.FreeName("A player")
		a.Scene.Rename(c.Name, unnamed)
		c.Name = unnamed
		if seat := a.Scene.Seat(c.ID); seat != nil && a.Scene.Underway() {
			if seat.Running() {
				a.leave(seat)
			}
			// A chase can't outlast its runner's records.
			if seat.Role == scene.Runner {
				a.play().Conclude()
				a.turnPage()
			}
		}
		a.remove(c)
	}
	for _, ask := range a.Asks {
		ask.Players = slices.DeleteFunc(ask.Players, func(p Asked) bool { return p.User == user })
	}
	if a.depose(user); a.Challenger == user {
		a.Challenger = ""
	}
	delete(a.table.secrets.Builders, user)
	a.Log.Jot(journal.TypeTable, "Someone asks to be forgotten.")
}
