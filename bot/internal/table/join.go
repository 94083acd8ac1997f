package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
)

// Joining is a request for a seat.
type Joining struct {
	Character Ref
	Role      scene.Role
	With      Ref
	Score     *int
	Faction   string
}

// Join seats a character. Someone without one gets the ready-made Fury.
func (a *Action) Join(j Joining) error {
	if err := a.CheckLive(); err != nil {
		return err
	}
	if a.Scene.Underway() {
		if err := a.CheckGM("add someone after the start"); err != nil {
			return err
		}
	}
	c, err := a.characterOrNew(j.Character)
	if err != nil {
		return err
	}
	// An entrant who gives only a faction or a score stays where they sit.
	if old := a.Scene.Seat(c.ID); old != nil && j.Role == "" && j.With == (Ref{}) && (j.Faction != "" || j.Score != nil) {
		j.Role, j.With = old.Role, Ref{ID: old.With}
	}
	seat, err := a.newSeat(j)
	if err != nil {
		return err
	}
	seat.Character = c.ID
	if err := a.play().Sit(seat); err != nil {
		return err
	}
	a.noteSeated([]*scene.Seat{a.Scene.Seat(c.ID)})
	return nil
}

func (a *Action) newSeat(j Joining) (*scene.Seat, error) {
	seat := &scene.Seat{Role: cmp.Or(j.Role, scene.Driver), Score: j.Score, Faction: a.Unmention(j.Faction)}
	if j.With == (Ref{}) {
		if drivers := a.Scene.Where((*scene.Seat).Racing); seat.Role == scene.Passenger {
			if len(drivers) == 0 {
				return nil, refusal.Illegal.Say("Nobody is driving yet, so there is nobody to ride with.")
			}
			if len(drivers) > 1 {
				return nil, refusal.Ambiguous.Say("Say whom to ride `with`: %s.", a.Field().Names(drivers))
			}
			seat.With = drivers[0].Character
		}
		return seat, nil
	}
	with, err := a.AnySeat(j.With)
	if err != nil {
		return nil, err
	}
	seat.Role, seat.With = cmp.Or(j.Role, scene.Passenger), with.Character
	return seat, nil
}

// noteSeated logs new seats of one role, and announces them once the lobby's
// card no longer does.
func (a *Action) noteSeated(seats []*scene.Seat) {
	first := seats[0]
	part := chat.Format(", driving their %s", a.Cast.Get(first.Character).Vehicle.Name)
	switch {
	case !first.Drives():
		part = chat.Format(" as a passenger of %s", a.Cast.Get(first.With).Name)
	case first.Role == scene.Runner:
		part = " as the runner" + part
	case a.Scene.Kind == scene.Chase:
		part = " in pursuit" + part
	}
	verb := chat.Markup("joins")
	if len(seats) > 1 {
		verb = "join"
	}
	a.Log.Note(journal.TypeScene, "**%s** %s the %s%s.", a.Field().Names(seats), verb, a.Scene.Kind, part).Silent = !a.Scene.Underway()
}

// Leave takes a participant out, with their passengers. An order goes unseen.
func (a *Action) Leave(ref Ref) error {
	seat, err := a.Seat(ref, a.Running)
	if err != nil {
		return err
	}
	if c := a.Cast.Get(seat.Character); !a.runs(a.User.ID, c) {
		a.Log.Note(journal.TypeGM, "🛠️ %s takes **%s** out.", a.actor(), c.Name)
	}
	a.leave(seat)
	a.dismissExtras()
	return nil
}

func (a *Action) leave(seat *scene.Seat) {
	names := a.Field().Names(a.play().Leave(seat))
	along := chat.Markup("")
	if len(names) > 1 {
		along = chat.Format(", taking %s along", names[1:])
	}
	a.Log.Note(journal.TypeScene, "**%s** leaves the %s%s.", names[0], a.Scene.Kind, along).Silent = !a.Scene.Underway()
}
