package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// maxGMs keeps the list of GMs short enough to mention.
const maxGMs = 10

// Claim makes the actor a lasting GM.
func (a GM) Claim() error {
	if !a.IsGM() {
		a.promoteSecretKeeper()
	}
	switch {
	case slices.Contains(a.GMs, a.User.ID):
		return refusal.Illegal.Say("gm.already_you")
	case !a.unclaimed() && !a.IsGM() && !a.User.Manager:
		return refusal.Forbidden.Say("gm.taken", a.Masters())
	}
	// A host who is overruled in mid-scene keeps their place, and so their NPCs' orders.
	if a.Scene.Live() && !a.IsGM() {
		a.GMs = a.Masters()
	}
	a.Log.Note(journal.TypeGM, "gm.appointed", words.Person{ID: a.User.ID, Name: words.Text(a.actor())})
	return a.appoint(a.User.ID)
}

func (a GM) appoint(user chat.UserID) error {
	if len(a.GMs) == maxGMs {
		return refusal.Limit.Say("gm.full", maxGMs)
	}
	a.GMs = append(a.GMs, user)
	return nil
}

// AddGM adds a co-GM. A scene's host who does so becomes a lasting GM too.
func (a GM) AddGM(user chat.User) error {
	switch err := a.CheckGM("deed.add_gm"); {
	case err != nil:
		return err
	case user.Bot:
		return refusal.Illegal.Say("gm.bot")
	case user.ID == a.User.ID:
		return refusal.Illegal.Say("gm.add_self")
	case slices.Contains(a.Masters(), user.ID):
		return refusal.Illegal.Say("gm.already", user.ID)
	}
	a.GMs = a.Masters()
	a.Log.Note(journal.TypeGM, "gm.adds", a.actor(), person(user))
	return a.appoint(user.ID)
}

// RemoveGM removes a GM. Orders that they sealed for NPCs go unseen.
func (a GM) RemoveGM(user chat.User) error {
	if err := a.CheckGM("deed.remove_gm"); err != nil && !a.User.Manager {
		return err
	}
	if !slices.Contains(a.Masters(), user.ID) {
		return refusal.Illegal.Say("gm.not_one", user.ID)
	}
	a.depose(user.ID)
	a.Log.Note(journal.TypeGM, "gm.removed", person(user))
	if len(a.GMs) == 0 && a.holdsSecrets() {
		a.tell("gm.secrets_left")
	}
	return nil
}

// depose leaves a table that loses its last GM open to a claim, rather than in
// the hands of whoever opened its scene.
func (a GM) depose(user chat.UserID) {
	last := slices.Equal(a.Masters(), []chat.UserID{user})
	a.GMs = slices.DeleteFunc(a.GMs, func(gm chat.UserID) bool { return gm == user })
	if last || a.Host == user {
		a.Host = ""
	}
}
