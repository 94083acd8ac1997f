package table

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Forget removes a user from the table: their seats, their secrets, their place
// as GM, and the characters of theirs that it stores. Those in a campaign's cast
// are left to campaign.Forget, which comes once every table has let go of them.
func (a Records) Forget(user chat.UserID) {
	a.turns.forget(user)
	a.owing.forget(user)
	for _, c := range a.everyone().Of(user) {
		a.withdraw(c)
		a.Book.RemoveCountersOf(c.ID)
	}
	a.Locals = a.Locals.Where(func(c *sheet.Character) bool { return c.Owner != user })
	for _, ask := range a.Asks {
		ask.Players = slices.DeleteFunc(ask.Players, func(p Asked) bool { return p.User == user })
	}
	a.gm.depose(user)
	for _, role := range []*chat.UserID{&a.Challenger, &a.FormerGM} {
		if *role == user {
			*role = ""
		}
	}
	a.Acted, a.Named = without(a.Acted, user), without(a.Named, user)
	delete(a.LastUsed, user)
	a.Book.Forget(user)

	s := &a.table.secrets
	delete(s.Builders, user)
	s.RecentRolls = s.RecentRolls.without(user)
	maps.DeleteFunc(s.Orders, func(_ sheet.ID, e *envelope) bool { return e.By == user })
	maps.DeleteFunc(s.Rollers, func(_ int64, by chat.UserID) bool { return by == user })
	a.Log.NoteSilently(journal.TypeTable, "forget.logged")
}

// withdraw takes a forgotten player's character out of the game. What is announced
// of that no longer names them.
func (a Records) withdraw(c *sheet.Character) {
	a.Initiative.Withdraw(c)
	a.Played = without(a.Played, c.ID)
	seat := a.Scene.Seat(c.ID)
	if seat == nil {
		return
	}
	name := c.Name
	a.rename(c, a.Cast.FreeName(a.spell(words.Say("name.a_player"))))
	if a.Scene.Underway() && seat.Running() {
		a.lobby.leave(seat)
	}
	// A chase can't outlast its runner's records.
	if a.Scene.Underway() && seat.Role == scene.Runner && len(a.Scene.Runners()) == 1 {
		a.play().Conclude()
		a.round.newEpoch()
	}
	a.unseat(c)
	c.Name = name // The campaign's other tables still know it by that.
}

// CheckDeleter refuses anyone but a GM, or someone with Manage Server.
func (v Visitor) CheckDeleter() error {
	if v.User.Manager {
		return nil
	}
	return v.CheckGM("deed.delete_table")
}
