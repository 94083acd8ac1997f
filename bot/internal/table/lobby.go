package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// OpenScene opens a lobby. At a table without a GM, the actor becomes the scene's.
func (a *Action) OpenScene(kind scene.Kind, settings scene.Amendment) error {
	s := scene.New(kind)
	s.Deadline = a.Deadline
	settings.Name = a.Unmention(settings.Name)
	if err := cmp.Or(a.checkVacant(), s.Amend(settings)); err != nil {
		return err
	}
	// Secrets never pass to someone for opening a scene.
	if a.promoteSecretKeeper(); len(a.GMs) > 0 || !a.holdsSecrets() {
		a.Host = a.User.ID
	}
	a.Challenger = ""
	a.open(s)
	return nil
}

// Rematch opens the last scene's lobby again, with the same entrants and GM.
func (a *Action) Rematch() error {
	switch err := a.checkVacant(); {
	case err != nil:
		return err
	case a.Scene == nil:
		return refusal.Illegal.Say("There has been no scene here to play again. Open one with `/race`, `/chase` or `/combat`.")
	case !a.Sits():
		return refusal.Forbidden.Say("Only those who play at this table can call a rematch. Open your own with `/race`.")
	}
	if a.Challenger = a.User.ID; a.Host == "" && !a.holdsSecrets() {
		a.Host = a.User.ID
	}
	a.open(a.Scene.Rematch())
	return nil
}

func (o *Open) checkVacant() error {
	if s := o.Scene; s.Live() {
		return refusal.Illegal.Say("%s is still open here, and a table has one scene at a time. `/scene status` shows it and `/scene end` ends it, or open a thread for another.", s.Name)
	}
	return nil
}

func (a *Action) open(s *scene.Scene) {
	a.Scene = s
	a.dismissExtras()
	a.turnPage()
	a.Log.Jot(journal.TypeScene, "%s opens the lobby of **%s**.", a.actor(), s.Name)
	a.Log.Anchor()
}

// dismissExtras removes the NPCs that were made for a scene and have no seat.
func (a *Action) dismissExtras() {
	a.Cast = a.Cast.Where(func(c *sheet.Character) bool { return !c.Extra || a.Scene.Seat(c.ID) != nil })
}

// CheckConfigurer refuses anyone but the GM of a scene that is open.
func (v Visitor) CheckConfigurer() error {
	return cmp.Or(v.CheckLive(), v.CheckGM("change a scene's settings"))
}

// Configure changes the scene's settings.
func (a *Action) Configure(change scene.Amendment) error {
	if err := a.CheckConfigurer(); err != nil {
		return err
	}
	before := a.Scene.Settings
	change.Name = a.Unmention(change.Name)
	if err := a.Scene.Amend(change); err != nil || a.Scene.Settings == before {
		return err
	}
	if a.Scene.Deadline != before.Deadline {
		a.resetDeadline()
	}
	a.Log.Note(journal.TypeGM, "🛠️ %s changes the settings of **%s**: %s.", a.actor(), a.Scene.Name, a.Scene.Describe()).Silent = !a.Scene.Underway()
	return nil
}

// resetDeadline gives the round the whole of a deadline that has changed.
func (a *Action) resetDeadline() {
	a.stopClock()
	a.Clock.Left, a.Clock.Reminded = a.Scene.Deadline.Duration(), false
}

// RefreshAll fills the pools of everyone in the scene.
func (a *Action) RefreshAll() error {
	if err := cmp.Or(a.CheckLive(), a.CheckGM("refresh everyone")); err != nil {
		return err
	}
	refreshed := a.Scene.Where(func(s *scene.Seat) bool { return a.Cast.Get(s.Character).RefreshAll() })
	if len(refreshed) == 0 {
		return refusal.Illegal.Say("Everyone's pools are already full.")
	}
	a.Log.Note(journal.TypePool, "⛽ %s refreshes the pools of %s.", a.actor(), a.Field().Names(refreshed))
	return nil
}

// Start ends the lobby and opens the first round. It is for a GM, or the one
// who asked for the rematch.
func (a *Action) Start() error {
	if err := a.CheckLive(); err != nil {
		return err
	}
	if err := a.CheckGM("start the scene"); err != nil && a.Challenger != a.User.ID {
		return err
	}
	if a.Scene.Underway() {
		return refusal.Illegal.Say("The %s has already started.", a.Scene.Kind)
	}
	if err := a.play().Start(); err != nil {
		return err
	}
	a.Log.Jot(journal.TypeScene, "**%s** starts, with %s.", a.Scene.Name, a.Field().Names(a.Scene.Seats))
	a.nextRound()
	return nil
}

// CheckEnder refuses anyone but a GM or, for a lobby, the one who asked for it.
func (v Visitor) CheckEnder() error {
	if err := v.CheckLive(); err != nil || (!v.Scene.Underway() && cmp.Or(v.Challenger, v.Host) == v.User.ID) {
		return err
	}
	return v.CheckGM("end the scene")
}

// End closes a lobby, or stops a scene with no winner. Orders go unseen.
func (a *Action) End() error {
	if err := a.CheckEnder(); err != nil {
		return err
	}
	if a.Scene.Underway() {
		a.play().Stop()
	} else {
		a.Log.Note(journal.TypeScene, "%s closes the lobby of **%s**.", a.actor(), a.Scene.Name)
		a.Scene = nil
		a.dismissExtras()
	}
	a.turnPage()
	return nil
}

// Status brings the scene's card back to the bottom of the channel.
func (a *Action) Status() error {
	a.Repost = true
	return a.CheckLive()
}
