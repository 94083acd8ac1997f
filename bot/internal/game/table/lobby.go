package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Lobby opens scenes, and seats people and NPCs in them.
type Lobby struct {
	scope
	roster Roster
	gm     GM
	round  Round
	// before is the table as the action found it.
	before *Open
}

// OpenScene opens a lobby. At a table without a GM, the actor becomes the scene's.
func (a Lobby) OpenScene(mode scene.Mode, settings scene.Amendment) error {
	if err := a.checkVacant(); err != nil {
		return err
	}
	s := scene.New(mode, a.stockName(mode.Traits().Kind))
	s.Deadline, s.Pace = a.Deadline, a.Pace
	if err := a.amend(s, settings); err != nil {
		return err
	}
	// Secrets never pass to someone for opening a scene.
	a.gm.promoteSecretKeeper()
	if len(*a.lastingGMs()) > 0 || !a.hasGMSecrets() {
		a.Host = a.User.ID
	}
	a.Challenger, a.SeatStats, a.Prize = "", nil, Prize{}
	a.open(s)
	return nil
}

func (a Lobby) stockName(kind scene.Kind) string {
	return a.spell(words.Term("scene_name", string(kind)))
}

// amend changes a scene's settings. An empty lobby that nobody has named takes the name of its track.
func (a Lobby) amend(s *scene.Scene, change scene.Amendment) error {
	change.Name = a.MentionsToNames(change.Name)
	unnamed := change.Name == "" && s.Name == a.stockName(s.Kind) && len(s.Seats) == 0
	if unnamed && change.Track != "" {
		track, err := a.SavedTracks().Find(change.Track)
		if err != nil {
			return err
		}
		change.Name = track.Name
	}
	return s.Amend(change, a.SavedTracks())
}

// Rematch opens the last scene's lobby again, with the same entrants and GM.
func (a Lobby) Rematch() error {
	switch err := a.checkVacant(); {
	case err != nil:
		return err
	case a.Scene == nil:
		return refusal.Illegal.Say("lobby.no_rematch")
	case !a.PlaysHere():
		return refusal.Forbidden.Say("lobby.rematch_stranger")
	}
	a.Challenger = a.User.ID
	if a.Host == "" && !a.hasGMSecrets() {
		a.Host = a.User.ID
	}
	a.carryOverStats()
	a.open(a.Scene.Rematch())
	return nil
}

func (a Lobby) checkVacant() error {
	if s := a.Scene; s.Live() {
		return refusal.Illegal.Say("lobby.occupied", s.Name)
	}
	return nil
}

func (a Lobby) open(s *scene.Scene) {
	a.Scene = s
	a.roster.dismissExtras()
	a.round.newEpoch()
	a.Log.NoteSilently(journal.TypeScene, "lobby.opens", a.actor(), s.Name)
	a.Log.Anchor()
	a.Anchor = ""
	if anchor, made := a.Log.Events[len(a.Log.Events)-1].(*journal.Anchor); made {
		a.Anchor = anchor.Link
	}
}

// CheckConfigurer refuses anyone but the GM of a scene that is open.
func (v Visitor) CheckConfigurer() error {
	return cmp.Or(v.CheckLive(), v.CheckGM("deed.configure"))
}

// Configure changes the scene's settings.
func (a Lobby) Configure(change scene.Amendment) error {
	if err := a.CheckConfigurer(); err != nil {
		return err
	}
	before, features := a.Scene.Settings, a.Scene.Features
	if err := a.amend(a.Scene, change); err != nil || (a.Scene.Settings == before && slices.Equal(a.Scene.Features, features)) {
		return err
	}
	if a.Scene.Deadline != before.Deadline {
		a.round.timer.resetDeadline()
	}
	a.Log.Note(journal.TypeGM, "lobby.configured", a.actor(), a.Scene.Name, a.Scene.Describe()).Silent = !a.Scene.Underway()
	return nil
}

// Start ends the lobby and opens the first round. It is for a GM, or the one
// who asked for the rematch.
func (a Lobby) Start() error {
	if err := a.CheckLive(); err != nil {
		return err
	}
	if err := a.CheckGM("deed.start"); err != nil && a.Challenger != a.User.ID {
		return err
	}
	if a.Scene.Underway() {
		return refusal.Illegal.Say("lobby.started_already", a.Scene.Kind)
	}
	a.lendStats()
	if err := a.play().Start(); err != nil {
		return err
	}
	a.Log.NoteSilently(journal.TypeScene, "lobby.starts", a.Scene.Name, a.Field().Names(a.Scene.Seats))
	a.round.nextRound()
	return nil
}

// CheckEnder refuses anyone but a GM or, for a lobby, the one who asked for it.
func (v Visitor) CheckEnder() error {
	if err := v.CheckLive(); err != nil || (!v.Scene.Underway() && cmp.Or(v.Challenger, v.Host) == v.User.ID) {
		return err
	}
	return v.CheckGM("deed.end")
}

// End closes a lobby, or stops a scene with no winner. Orders go unseen.
func (a Lobby) End() error {
	if err := a.CheckEnder(); err != nil {
		return err
	}
	if a.Scene.Underway() {
		a.play().Stop()
	} else {
		a.Log.Note(journal.TypeScene, "lobby.closes", a.actor(), a.Scene.Name)
		a.Scene = nil
		a.roster.dismissExtras()
	}
	a.round.newEpoch()
	return nil
}

// Status brings the scene's card back to the bottom of the channel.
func (a Lobby) Status() error {
	a.Repost = true
	return a.CheckLive()
}
