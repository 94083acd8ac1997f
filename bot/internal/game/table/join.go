package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Joining is a request for a seat.
type Joining struct {
	Character sheet.Ref
	Role      scene.Role
	With      sheet.Ref
	Score     *int
	Faction   string
}

// Join seats a character. Someone without one gets the ready-made Fury.
func (a Lobby) Join(j Joining) error {
	if err := a.CheckLive(); err != nil {
		return err
	}
	if a.Scene.Underway() {
		if err := a.CheckGM("deed.join_late"); err != nil {
			return err
		}
	}
	// Someone who has just chosen another character with /character play means that one.
	if chosen := a.Cast.Get(a.LastUsed[a.User.ID]); chosen != nil && j.Character == (sheet.Ref{}) {
		j.Character.ID = chosen.ID
	}
	c, err := a.roster.characterOrNew(j.Character)
	if err != nil {
		return err
	}
	if err := a.checkFree(c); err != nil {
		return err
	}
	// An entrant who gives only a faction or a score stays where they sit.
	if old := a.Scene.Seat(c.ID); old != nil && j.Role == "" && j.With == (sheet.Ref{}) && (j.Faction != "" || j.Score != nil) {
		j.Role, j.With = old.Role, sheet.Ref{ID: old.With}
	}
	seat, err := a.newSeat(j)
	if err != nil {
		return err
	}
	seat.Character = c.ID
	if err := a.play().Sit(seat); err != nil {
		return err
	}
	if !c.NPC && a.CharacterOf(c.Owner) == c {
		a.setLastUsed(c)
	}
	a.allowMention(c.Owner)
	a.noteSeated([]*scene.Seat{a.Scene.Seat(c.ID)})
	return nil
}

func (a Lobby) newSeat(j Joining) (*scene.Seat, error) {
	seat := &scene.Seat{Role: cmp.Or(j.Role, scene.Driver), Score: j.Score, Faction: a.MentionsToNames(j.Faction)}
	if j.With == (sheet.Ref{}) {
		if drivers := a.Scene.Where((*scene.Seat).Racing); seat.Role == scene.Passenger {
			if len(drivers) == 0 {
				return nil, refusal.Illegal.Say("join.no_drivers")
			}
			if len(drivers) > 1 {
				return nil, refusal.Ambiguous.Say("join.which_driver", a.Field().Names(drivers))
			}
			seat.With = drivers[0].Character
		}
		return seat, nil
	}
	with, err := a.AnySeat(j.With)
	if err != nil {
		return nil, err
	}
	if j.Role == scene.Driver && with.Role == scene.Runner {
		seat.Follows = with.Character
		return seat, nil
	}
	seat.Role, seat.With = cmp.Or(j.Role, scene.Passenger), with.Character
	return seat, nil
}

// noteSeated logs new seats of one role, and announces them once the lobby's
// card no longer does.
func (a Lobby) noteSeated(seats []*scene.Seat) {
	a.Log.Announce(journal.TypeScene, a.Field().Joins(seats)).Silent = !a.Scene.Underway()
}

// Leave takes a participant out, with their passengers. An order goes unseen.
func (a Lobby) Leave(ref sheet.Ref) error {
	seat, err := a.Seat(ref, a.Running)
	if err != nil {
		return err
	}
	if c := a.Cast.Get(seat.Character); !a.runs(a.User.ID, c) {
		a.Log.Note(journal.TypeGM, "join.taken_out", a.actor(), c.Name)
	}
	a.leave(seat)
	a.roster.dismissExtras()
	return nil
}

func (a Lobby) leave(seat *scene.Seat) {
	names := a.Field().Names(a.play().Leave(seat))
	says := words.Say("join.leaves", names[0], a.Scene.Kind)
	if len(names) > 1 {
		says = words.Say("join.leaves_along", names[0], a.Scene.Kind, names[1:])
	}
	a.Log.Announce(journal.TypeScene, says).Silent = !a.Scene.Underway()
}
