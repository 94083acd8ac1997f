package scene

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// Sit adds a participant, or brings back one who left.
func (p Play) Sit(seat *Seat) error {
	if old := p.Seat(seat.Character); old != nil {
		return p.sitAgain(old, seat)
	}
	if err := p.CheckRoom(1); err != nil {
		return err
	}
	if err := p.prepare(seat); err != nil {
		return err
	}
	p.Seats = append(p.Seats, seat)
	return nil
}

// CheckRoom refuses more participants than there are seats left for.
func (s *Scene) CheckRoom(more int) error {
	switch room := MaxSeats - len(s.Seats); {
	case room <= 0:
		return refusal.Limit.Say("A scene holds at most %d participants, and this one is full.", MaxSeats)
	case room < more:
		return refusal.Limit.Say("A scene holds at most %d participants, and has room for %d more.", MaxSeats, room)
	}
	return nil
}

// sitAgain lets an entrant change seats in the lobby. Later, one who left can
// only take up where they were.
func (p Play) sitAgain(old, seat *Seat) error {
	name := p.Who(old).Name
	switch {
	case p.Phase == Running && old.Out == Left:
		return p.Restore(old)
	case p.Phase == Running && !old.Running():
		return refusal.Illegal.Say("%s is out of this %s. A GM can correct that with `/gm set crashed:False`.", name, p.Kind)
	case p.Phase == Running, old.Role == seat.Role && old.With == seat.With && seat.Faction == "" && seat.Score == nil:
		return refusal.Illegal.Say("%s is already in this %s.", name, p.Kind)
	case !seat.Drives() && len(p.aboard(old)) > 1:
		return refusal.Illegal.Say("%s has passengers, and can't give up the wheel until they leave.", name)
	}
	if err := p.prepare(seat); err != nil {
		return err
	}
	old.Role, old.With, old.Score, old.Faction = seat.Role, seat.With, seat.Score, cmp.Or(seat.Faction, old.Faction)
	return nil
}

// prepare checks a new seat, and puts it on the starting line.
func (p Play) prepare(seat *Seat) (err error) {
	if err := p.checkRole(seat); err != nil {
		return err
	}
	if c := p.Who(seat); p.Phase == Running && c.Down() {
		return refusal.Illegal.Say("%s is %s, and can't join until their Health is back.", c.Name, c.Harm())
	}
	if seat.Faction != "" {
		if seat.Faction, err = sheet.Name("A faction's name", seat.Faction); err != nil {
			return err
		}
		if at := sheet.Index(p.Sides(), seat.Faction); at >= 0 {
			seat.Faction = p.Sides()[at]
		}
	}
	p.Who(seat).Fury = true
	if p.Phase == Running {
		p.line(seat)
	}
	return nil
}

func (f Field) checkRole(seat *Seat) error {
	if seat.Drives() && (seat.With != 0 || seat.Score != nil) {
		return refusal.Illegal.Say("`with` and `score` are for passengers. Add `role:passenger`, or leave them out.")
	}
	switch seat.Role {
	case Driver:
		return nil
	case Runner:
		if f.Kind != Chase {
			return refusal.Illegal.Say("Only a chase has a runner, and this is a %s.", f.Kind)
		}
		if runner := f.Runner(); runner != nil && runner.Character != seat.Character {
			return refusal.Illegal.Say("%s is already the runner, and a crew flees in one vehicle. Press `Ride with` to go along, or `Pursue`.", f.Who(runner).Name)
		}
		return nil
	case Passenger:
		if with := f.Seat(seat.With); with == nil || !with.Drives() || with.Character == seat.Character || (seat.Running() && !with.Running()) {
			return refusal.Illegal.Say("A passenger rides with someone else who is driving in this %s.", f.Kind)
		}
		if seat.Score == nil {
			return nil
		}
		return refusal.Range("A passenger's score", *seat.Score, 0, sheet.MaxSkill)
	}
	return refusal.Unknown.Say("A role is `driver`, `runner` or `passenger`, not %s.", string(seat.Role))
}

func (s *Scene) line(seat *Seat) {
	switch {
	case s.Kind == Chase && seat.Role == Driver:
		seat.Position = s.Lead
	case s.Kind == Race && seat.Drives():
		seat.Trail, seat.TrailFrom = []int{0}, max(0, s.Round-1)
	}
}

// Remove takes a participant and their passengers out of the scene's records.
// While it runs, they must have left first.
func (s *Scene) Remove(id sheet.ID) {
	s.Seats = slices.DeleteFunc(s.Seats, func(seat *Seat) bool { return seat.Character == id || seat.With == id })
	for _, pool := range s.Pools {
		pool.Members = slices.DeleteFunc(pool.Members, func(m sheet.ID) bool { return s.Seat(m) == nil })
	}
}

// Leave takes a participant out, and their passengers along. It returns them all.
func (p Play) Leave(seat *Seat) []*Seat {
	going := p.aboard(seat)
	if p.Phase == Lobby {
		p.Remove(seat.Character)
		return going
	}
	for _, s := range going {
		p.putOut(s, Left)
	}
	return going
}

// Start ends the lobby. The first round has yet to open.
func (p Play) Start() error {
	if down := p.Where(func(s *Seat) bool { return p.Who(s).Down() }); len(down) > 0 {
		return refusal.Illegal.Say("Too badly wounded to start: %s. Press `Refresh all`, or have them leave.", p.Names(down))
	}
	switch drivers := len(p.Drivers()); {
	case p.Kind == Race && drivers < 2:
		return refusal.Illegal.Say("A race needs at least two racers, and has %d. Press `Join`, or `Add rival` for an NPC.", drivers)
	case p.Kind == Chase && p.Runner() == nil:
		return refusal.Illegal.Say("A chase needs a runner. Press `Run`. For an NPC runner, press `Add rival` once someone is in pursuit.")
	case p.Kind == Chase && drivers < 2:
		return refusal.Illegal.Say("A chase needs at least one pursuer. Press `Pursue`, or `Add rival` for an NPC.")
	case p.Kind == Combat && !p.contested():
		return refusal.Illegal.Say("A combat needs at least two sides, in different vehicles. Press `Add rival`, or join with `/scene join faction:`.")
	}
	p.Phase, p.Difficulty = Running, p.Opening
	for _, seat := range p.Seats {
		p.line(seat)
	}
	return nil
}

// Rematch returns a lobby with the same settings and everyone who did not leave.
func (s *Scene) Rematch() *Scene {
	next := &Scene{Kind: s.Kind, Settings: s.Settings, Phase: Lobby}
	for _, seat := range s.Seats {
		if seat.Out != Left && s.Seat(seat.vehicle()).Out != Left {
			next.Seats = append(next.Seats, &Seat{
				Character: seat.Character, Role: seat.Role, With: seat.With, Score: seat.Score,
				Faction: seat.Faction, Type: seat.Type, Style: seat.Style,
			})
		}
	}
	return next
}
