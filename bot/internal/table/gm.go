package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/race"
)

// maxGMs keeps the list of GMs short enough to mention.
const maxGMs = 10

// Claim makes the actor a lasting GM.
func (a *Action) Claim() error {
	if !a.IsGM() {
		a.promoteSecretKeeper()
	}
	switch {
	case slices.Contains(a.GMs, a.User.ID):
		return refusal.Illegal.Say("You are already a GM here.")
	case !a.unclaimed() && !a.IsGM() && !a.User.Manager:
		return refusal.Forbidden.Say("This table already has a GM: %s. They can add you with `/gm add`, and someone with Manage Server can claim it anyway.", a.Masters())
	}
	// A host who is overruled in mid-scene keeps their place, and so their NPCs' orders.
	if a.Scene.Live() && !a.IsGM() {
		a.GMs = a.Masters()
	}
	a.Log.Note(journal.TypeGM, "🎩 %s is now a GM of this table.", journal.Person{ID: a.User.ID, Name: a.actor()})
	return a.appoint(a.User.ID)
}

func (a *Action) appoint(user chat.UserID) error {
	if len(a.GMs) == maxGMs {
		return refusal.Limit.Say("A table has at most %d GMs.", maxGMs)
	}
	a.GMs = append(a.GMs, user)
	return nil
}

// AddGM adds a co-GM. A scene's host who does so becomes a lasting GM too.
func (a *Action) AddGM(user chat.User) error {
	switch err := a.CheckGM("add a GM"); {
	case err != nil:
		return err
	case user.Bot:
		return refusal.Illegal.Say("A bot can't be a GM.")
	case user.ID == a.User.ID:
		return refusal.Illegal.Say("You are already a GM here. Name someone else with `user:`.")
	case slices.Contains(a.Masters(), user.ID):
		return refusal.Illegal.Say("%s is already a GM here.", user.ID)
	}
	a.GMs = a.Masters()
	a.Log.Note(journal.TypeGM, "🎩 %s makes %s a GM of this table.", a.actor(), person(user))
	return a.appoint(user.ID)
}

func person(user chat.User) journal.Person {
	return journal.Person{ID: user.ID, Name: chat.Clean(user.Name)}
}

// RemoveGM removes a GM. Orders that they sealed for NPCs go unseen.
func (a *Action) RemoveGM(user chat.User) error {
	if err := a.CheckGM("remove a GM"); err != nil && !a.User.Manager {
		return err
	}
	if !slices.Contains(a.Masters(), user.ID) {
		return refusal.Illegal.Say("%s isn't a GM here.", user.ID)
	}
	a.depose(user.ID)
	a.Log.Note(journal.TypeGM, "🎩 %s is no longer a GM of this table.", person(user))
	if len(a.GMs) == 0 && a.holdsSecrets() {
		a.tell("⚠️ This table now has no GM, and whoever next claims it can read its NPCs' notes. To clear them first, use `/gm claim` and `/character edit`.")
	}
	return nil
}

// holdsSecrets reports whether the game has anything that only GMs may read.
func (g *Game) holdsSecrets() bool {
	return slices.ContainsFunc(g.Cast, func(c *sheet.Character) bool { return c.NPC && c.Notes != "" })
}

// promoteSecretKeeper makes a host who keeps a secret the lasting GM, since the
// next scene's host could otherwise read it.
func (a *Action) promoteSecretKeeper() {
	if len(a.GMs) > 0 || a.Host == "" || !a.holdsSecrets() {
		return
	}
	a.GMs = []chat.UserID{a.Host}
	a.Log.Note(journal.TypeGM, "🎩 %s is now a GM of this table.", a.persons(a.GMs))
	if a.Host == a.User.ID {
		a.tell("🎩 You keep a secret here, so you are now this table's lasting GM, and it stays yours whoever opens the next scene. `/gm add` shares it, and `/gm remove` steps down.")
	}
}

// depose leaves a table that loses its last GM open to a claim, rather than in
// the hands of whoever opened its scene.
func (a *Action) depose(user chat.UserID) {
	last := slices.Equal(a.Masters(), []chat.UserID{user})
	a.GMs = slices.DeleteFunc(a.GMs, func(gm chat.UserID) bool { return gm == user })
	if last || a.Host == user {
		a.Host = ""
	}
}

// Correction is what a GM puts right.
type Correction struct {
	Character            Ref
	Position, Difficulty *int
	Crashed              *bool
}

// Set corrects a position, a crash or Difficulty.
func (a *Action) Set(c Correction) error {
	if err := cmp.Or(a.CheckGM("make a correction"), a.checkRound()); err != nil {
		return err
	}
	switch {
	case c.Position == nil && c.Crashed == nil && c.Difficulty == nil:
		return refusal.Unreadable.Say("Say what to set: a character's `position` or `crashed`, or the `difficulty`.")
	case c.Difficulty != nil && a.Scene.Kind == scene.Combat:
		return refusal.Illegal.Say("A combat has no Difficulty.")
	case c.Difficulty != nil:
		if err := refusal.Range("Difficulty", *c.Difficulty, race.MinDifficulty, sheet.MaxScore); err != nil {
			return err
		}
		a.Log.Note(journal.TypeGM, "🛠️ %s corrects Difficulty from %d to **%d**.", a.actor(), a.Scene.Difficulty, *c.Difficulty)
		a.Scene.Difficulty = *c.Difficulty
	}
	if c.Position == nil && c.Crashed == nil {
		return nil
	}
	if c.Character == (Ref{}) && a.Cast.Active(a.User.ID) == nil {
		return refusal.Unreadable.Say("Say whom to correct with `character:`.")
	}
	seat, err := a.AnySeat(c.Character)
	if err != nil {
		return err
	}
	return a.correct(seat, c)
}

func (a *Action) correct(seat *scene.Seat, c Correction) (err error) {
	name := a.Cast.Get(seat.Character).Name
	switch {
	case c.Crashed == nil:
	case *c.Crashed:
		a.Log.Note(journal.TypeGM, "🛠️ %s marks **%s** as crashed.", a.actor(), name).Crashed = seat.Character
		err = a.play().MarkCrashed(seat)
	default:
		a.Log.Note(journal.TypeGM, "🛠️ %s puts **%s** back in the %s.", a.actor(), name, a.Scene.Kind)
		err = a.play().Restore(seat)
	}
	if err != nil || c.Position == nil {
		return err
	}
	what := chat.Markup("position")
	if a.Scene.Kind == scene.Chase {
		what = "Lead"
	}
	a.Log.Note(journal.TypeGM, "🛠️ %s corrects the %s of **%s** from %d to **%d**.", a.actor(), what, name, seat.Position, *c.Position)
	return a.play().Place(seat, *c.Position)
}

// CheckDeleter refuses anyone but a GM, or someone with Manage Server.
func (v Visitor) CheckDeleter() error {
	if v.User.Manager {
		return nil
	}
	return v.CheckGM("delete this table")
}
