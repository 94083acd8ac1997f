package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/words"
	"github.com/jehu/jehu/rules/race"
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

func person(user chat.User) words.Person {
	return words.Person{ID: user.ID, Name: words.Text(chat.Clean(user.Name))}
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

// promoteSecretKeeper makes a host who keeps a secret the lasting GM, since the
// next scene's host could otherwise read it.
func (a GM) promoteSecretKeeper() {
	if len(a.GMs) > 0 || len(a.Masters()) == 0 || !a.holdsSecrets() {
		return
	}
	a.appointKeeper(a.Host)
}

func (a GM) appointKeeper(user chat.UserID) {
	a.GMs = []chat.UserID{user}
	keeper := a.persons(a.GMs)[0]
	if user == a.User.ID {
		keeper.Name = words.Text(a.actor())
		a.tell("gm.secret_keeper")
	}
	a.Log.Note(journal.TypeGM, "gm.appointed", keeper)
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

// Correction is what a GM puts right.
type Correction struct {
	Character            sheet.Ref
	Position, Difficulty *int
	Crashed              *bool
}

// Set corrects a position, a crash or Difficulty.
func (a GM) Set(c Correction) error {
	if err := cmp.Or(a.CheckGM("deed.correct"), a.checkTimely()); err != nil {
		return err
	}
	switch {
	case c.Position == nil && c.Crashed == nil && c.Difficulty == nil:
		return refusal.Unreadable.Say("correct.what")
	case c.Difficulty != nil && !a.Scene.Traits().Takes(scene.DifficultyOption):
		return refusal.Illegal.Say("correct.no_difficulty", a.Scene.Kind)
	case c.Difficulty != nil:
		if err := refusal.Range("what.difficulty", *c.Difficulty, race.MinDifficulty, sheet.MaxScore); err != nil {
			return err
		}
		a.Log.Note(journal.TypeGM, "correct.difficulty", a.actor(), a.Scene.Difficulty, *c.Difficulty)
		a.Scene.Difficulty = *c.Difficulty
	}
	if c.Position == nil && c.Crashed == nil {
		return nil
	}
	if c.Character == (sheet.Ref{}) && a.Cast.Active(a.User.ID) == nil {
		return refusal.Unreadable.Say("correct.whom")
	}
	seat, err := a.AnySeat(c.Character)
	if err != nil {
		return err
	}
	return a.correct(seat, c)
}

func (a GM) correct(seat *scene.Seat, c Correction) (err error) {
	name := a.Cast.Get(seat.Character).Name
	switch {
	case c.Crashed == nil:
	case *c.Crashed:
		a.Log.Note(journal.TypeGM, "correct.crashed", a.actor(), name).Crashed = seat.Character
		err = a.play().MarkCrashed(seat)
	default:
		a.Log.Note(journal.TypeGM, "correct.back", a.actor(), name, a.Scene.Kind)
		err = a.play().Restore(seat)
	}
	if err != nil || c.Position == nil {
		return err
	}
	a.Log.Note(journal.TypeGM, "correct.position", a.actor(), a.Scene.Traits().Position, name, seat.Position, *c.Position)
	return a.play().Place(seat, *c.Position)
}

// CheckDeleter refuses anyone but a GM, or someone with Manage Server.
func (v Visitor) CheckDeleter() error {
	if v.User.Manager {
		return nil
	}
	return v.CheckGM("deed.delete_table")
}
