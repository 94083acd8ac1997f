package scene

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Sit adds a participant, or brings back one who left.
func (p Play) Sit(seat *Seat) error {
	if old := p.Seat(seat.Character); old != nil {
		return p.sitAgain(old, seat)
	}
	if err := p.CheckRoom(1); err != nil {
		return err
	}
	if err := p.readySeat(seat); err != nil {
		return err
	}
	p.Seats = append(p.Seats, seat)
	if p.Phase != Running {
		return nil
	}
	p.Mode().LineUp(p.Scene, seat)
	return p.Mode().JoinLate(p, seat)
}

// CheckRoom refuses more participants than there are seats left for.
func (s *Scene) CheckRoom(more int) error {
	switch room := MaxSeats - len(s.Seats); {
	case room <= 0:
		return refusal.Limit.Say("join.full", MaxSeats)
	case room < more:
		return refusal.Limit.Say("join.little_room", MaxSeats, room)
	}
	return nil
}

// sitAgain handles a join by someone who has a seat. In the lobby it changes their
// role or faction. Once the scene runs, it only brings back one who left.
func (p Play) sitAgain(old, seat *Seat) error {
	name := p.Who(old).Name
	switch {
	case p.Phase == Running && old.Out == Left:
		return p.Reinstate(old)
	case p.Phase == Running && !old.Running():
		return refusal.Illegal.Say("join.out", name, p.Kind)
	case p.Phase == Running, old.Role == seat.Role && old.With == seat.With && old.Follows == seat.Follows && seat.Faction == "" && seat.Score == nil:
		return refusal.Illegal.Say("join.already", name, p.Kind)
	case !seat.Drives() && len(p.aboard(old)) > 1:
		return refusal.Illegal.Say("join.has_passengers", name)
	}
	if err := p.readySeat(seat); err != nil {
		return err
	}
	old.Role, old.With, old.Follows, old.Score, old.Faction = seat.Role, seat.With, seat.Follows, seat.Score, cmp.Or(seat.Faction, old.Faction)
	return nil
}

// readySeat checks a new seat, and cleans the name of its faction.
func (p Play) readySeat(seat *Seat) (err error) {
	if err := p.checkRole(seat); err != nil {
		return err
	}
	if err := p.Who(seat).CheckNotTakenOut(); err != nil {
		return err
	}
	if c := p.Who(seat); p.Phase == Running && c.Down() {
		return refusal.Illegal.Say("join.too_hurt", c.Name, c.Harm())
	}
	if seat.Faction != "" {
		seat.Faction, err = sheet.Name("what.faction", seat.Faction)
		if err != nil {
			return err
		}
		if at := sheet.Index(p.SideNames(), seat.Faction); at >= 0 {
			seat.Faction = p.SideNames()[at]
		}
	}
	p.Who(seat).PlayAsFury()
	return nil
}

func (f Field) checkRole(seat *Seat) error {
	if seat.Drives() && (seat.With != 0 || seat.Score != nil) {
		return refusal.Illegal.Say("join.passenger_options")
	}
	switch seat.Role {
	case Driver:
		return nil
	case Runner:
		if !f.Traits().Runner {
			return refusal.Illegal.Say("join.no_runner_here", f.Kind)
		}
		return nil
	case Passenger:
		if err := f.checkVehicles(); err != nil {
			return err
		}
		if with := f.Seat(seat.With); with == nil || !with.Drives() || with.Character == seat.Character || (seat.Running() && !with.Running()) {
			return refusal.Illegal.Say("join.needs_driver", f.Kind)
		}
		if seat.Score == nil {
			return nil
		}
		return refusal.Range("what.score", *seat.Score, 0, sheet.MaxSkill)
	}
	return refusal.Unknown.Say("join.unknown_role", string(seat.Role))
}

// Remove takes a participant and their passengers out of the scene's records.
// While it runs, they must have left first.
func (s *Scene) Remove(id sheet.ID) {
	s.Seats = slices.DeleteFunc(s.Seats, func(seat *Seat) bool { return seat.Character == id || seat.With == id })
	for _, seat := range s.Seats {
		if seat.Follows == id {
			seat.Follows = 0
		}
		if seat.FirstFollows == id {
			seat.FirstFollows = 0
		}
	}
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
		return refusal.Illegal.Say("lobby.too_hurt", p.Names(down))
	}
	for _, seat := range p.Seats {
		if err := p.Who(seat).CheckNotTakenOut(); err != nil {
			return err
		}
	}
	if err := p.Mode().CheckStart(p.Field); err != nil {
		return err
	}
	p.Phase, p.Difficulty = Running, p.Opening
	for _, seat := range p.Seats {
		p.Mode().LineUp(p.Scene, seat)
	}
	return nil
}

// Rematch returns a lobby with the same settings and everyone who did not leave.
// Each pursuer follows the runner whom they first set out after.
func (s *Scene) Rematch() *Scene {
	next := &Scene{Kind: s.Kind, Settings: s.Settings, Features: s.Features, Phase: Lobby}
	for _, seat := range s.Seats {
		if seat.Out != Left && s.Seat(seat.vehicle()).Out != Left {
			next.Seats = append(next.Seats, &Seat{
				Character: seat.Character, Role: seat.Role, With: seat.With, Score: seat.Score,
				Faction: seat.Faction, Type: seat.Type, Style: seat.Style, Boarder: seat.Boarder, InGroup: seat.InGroup,
			})
		}
	}
	for _, seat := range next.Seats {
		old := s.Seat(seat.Character)
		if runner := next.Seat(cmp.Or(old.FirstFollows, old.Follows)); runner != nil {
			seat.Follows = runner.Character
		}
	}
	return next
}

// Joins announces new seats, which have one role and one type of vehicle.
func (f Field) Joins(seats []*Seat) words.Phrase {
	first, names := seats[0], f.Names(seats)
	switch vehicle := words.Vehicle(f.VehicleOf(first).Name); {
	case !f.Traits().Vehicles:
		return words.Say("on_foot.joins", names, f.Kind)
	case !first.Drives():
		return words.Say("join.passenger", names, f.Kind, f.Cast.Get(first.With).Name)
	case first.Role == Runner:
		return words.Say("join.runner", names, f.Kind, vehicle)
	case f.Traits().Runner:
		return words.Say("join.pursuer", names, f.Kind, vehicle)
	default:
		return words.Say("join.driver", names, f.Kind, vehicle)
	}
}
