package scene

import (
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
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

// retireWounded takes out whoever is out of action, however it happened.
func (p Play) retireWounded() {
	for _, seat := range p.Seats {
		switch c := p.Who(seat); {
		case !seat.Running() || !c.OutOfAction():
			seat.Fallen = false
		case !p.Traits().Vehicles:
			p.retire(seat, Down)
		case seat.Drives() && p.standIn(seat) != nil:
			p.TakeWheel(p.standIn(seat))
			p.retireWounded()
			return
		case seat.Drives() && len(p.Rescuers(seat)) > 0:
			p.fall(seat)
		case seat.Drives():
			p.crash(seat)
		default:
			p.retire(seat, Thrown)
		}
	}
}

// retire takes out a wounded participant who has no vehicle to crash.
func (p Play) retire(seat *Seat, how Exit) {
	c := p.Who(seat)
	p.putOut(seat, how)
	p.Log.Note(journal.TypeScene, "seat.retired", c.Name, c.State(), p.Kind)
}

// PutAllOut takes a running participant out, and their passengers along.
func (p Play) PutAllOut(seat *Seat, how Exit) {
	if seat.Running() {
		for _, s := range p.aboard(seat) {
			p.putOut(s, how)
		}
	}
}
