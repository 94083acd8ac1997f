package scene

import (
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// MarkCrashed is a GM's correction, so it rolls no damage.
func (p Play) MarkCrashed(seat *Seat) error {
	if err := p.checkVehicles(); err != nil {
		return err
	}
	if !seat.Running() {
		return refusal.Illegal.Say("seat.already_out", p.Who(seat).Name)
	}
	p.PutAllOut(seat, Crashed)
	return nil
}

// Reinstate puts a participant back in, with the passengers who went out with them.
func (p Play) Reinstate(seat *Seat) error {
	switch c := p.Who(seat); {
	case seat.Running():
		return refusal.Illegal.Say("seat.not_out", c.Name)
	case c.TakenOut:
		return c.CheckNotTakenOut()
	case c.Down():
		return refusal.Illegal.Say("seat.too_hurt", c.Name, c.Harm())
	case !seat.Drives() && !p.Seat(seat.With).Running():
		return refusal.Illegal.Say("seat.driver_out", c.Name)
	}
	for _, rider := range p.Where(func(s *Seat) bool { return s.With == seat.Character && s.Out == seat.Out && !p.Who(s).OutOfAction() }) {
		rider.Out = ""
	}
	seat.Out = ""
	if len(seat.Trail) > 0 {
		seat.Trail, seat.TrailFrom = []int{seat.Position}, p.Round-1
	}
	return p.Mode().JoinLate(p, seat)
}

// Place is a GM's correction of a racer's position or a pursuer's Lead.
func (p Play) Place(seat *Seat, position int) error {
	if seat.Role != Driver {
		return Usual{}.Place(p.Field, seat, position)
	}
	return p.Mode().Place(p.Field, seat, position)
}
