package scene

import (
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/fury"
)

// putOut takes one participant out of the scene. Their open saves lapse.
func (p Play) putOut(seat *Seat, how Exit) {
	seat.Out = how
	for _, save := range p.SavesOf(seat) {
		p.lapse(save)
	}
}

// wreck crashes a driver with all aboard, or throws a passenger out alone, and
// rolls what each loses.
func (p Play) wreck(seat *Seat, roll dice.Roller) []journal.Wound {
	how, speed := Crashed, p.VehicleOf(seat).Speed
	if !seat.Drives() {
		how = Thrown
	}
	var wounds []journal.Wound
	for _, s := range p.aboard(seat) {
		p.putOut(s, how)
		wounds = append(wounds, wound(p.Who(s), fury.CrashDamage(speed, roll)))
	}
	return wounds
}

// crash wrecks a participant between reveals.
func (p Play) crash(seat *Seat) {
	e := &journal.Crash{Name: p.Who(seat).Name, Thrown: !seat.Drives()}
	e.Wounds = p.wreck(seat, p.Log.Roll(journal.TypeCrash, e))
}

func wound(c *sheet.Character, d fury.Damage) journal.Wound {
	c.SetPool(fury.Health, c.Pool(fury.Health)-d.Total)
	return journal.Wound{Name: c.Name, NPC: c.NPC, Die: d.Die, Modifier: d.Modifier, Damage: d.Total, Health: c.Pool(fury.Health), Out: c.Mook && c.Down(), Sheet: journal.SecrecyOf(c)}
}

// retireWounded takes out whoever is seriously wounded, however it happened.
func (p Play) retireWounded() {
	for _, seat := range p.Seats {
		switch c := p.Who(seat); {
		case !seat.Running() || !c.Down():
			seat.Fallen = false
		case seat.Drives() && p.relief(seat) != nil:
			p.TakeWheel(p.relief(seat))
			p.retireWounded()
			return
		case seat.Drives() && len(p.Rescuers(seat)) > 0:
			p.fall(seat)
		case seat.Drives():
			p.crash(seat)
		default:
			p.putOut(seat, Thrown)
			p.Log.Note(journal.TypeScene, "seat.retired", c.Name, c.State(), p.Kind)
		}
	}
}

// relief returns a self-driving passenger who takes over at once from a driver who is down, or nil.
func (f Field) relief(driver *Seat) *Seat {
	return f.first(func(s *Seat) bool { return s.With == driver.Character && s.Running() && s.Auto() && !f.Who(s).Down() })
}

// fall leaves a driver who is down at the wheel, for a passenger to take it.
func (p Play) fall(seat *Seat) {
	if seat.Fallen {
		return
	}
	for _, rescuer := range p.Rescuers(seat) {
		rescuer.Done = false
	}
	seat.Fallen = true
	p.Log.Note(journal.TypeScene, "wheel.fallen", p.Who(seat).Name, p.Names(p.Rescuers(seat))).Wheel = seat.Character
	for len(p.SavesOf(seat)) > 0 && seat.Running() {
		p.DefaultSave(p.SavesOf(seat)[0])
	}
}

// MarkCrashed is a GM's correction, so it rolls no damage.
func (p Play) MarkCrashed(seat *Seat) error {
	if !seat.Running() {
		return refusal.Illegal.Say("seat.already_out", p.Who(seat).Name)
	}
	for _, s := range p.aboard(seat) {
		p.putOut(s, Crashed)
	}
	return nil
}

// Restore puts a participant back in, with the passengers who went out with them.
func (p Play) Restore(seat *Seat) error {
	switch c := p.Who(seat); {
	case seat.Running():
		return refusal.Illegal.Say("seat.not_out", c.Name)
	case c.Down():
		return refusal.Illegal.Say("seat.too_hurt", c.Name, c.Harm())
	case !seat.Drives() && !p.Seat(seat.With).Running():
		return refusal.Illegal.Say("seat.driver_out", c.Name)
	}
	for _, rider := range p.Where(func(s *Seat) bool { return s.With == seat.Character && s.Out == seat.Out && !p.Who(s).Down() }) {
		rider.Out = ""
	}
	seat.Out = ""
	p.Mode().Rejoin(seat)
	if len(seat.Trail) > 0 {
		seat.Trail, seat.TrailFrom = []int{seat.Position}, p.Round-1
	}
	return nil
}

// Place is a GM's correction of a racer's position or a pursuer's Lead.
func (p Play) Place(seat *Seat, position int) error {
	if seat.Role != Driver {
		return Usual{}.Place(p.Field, seat, position)
	}
	return p.Mode().Place(p.Field, seat, position)
}
