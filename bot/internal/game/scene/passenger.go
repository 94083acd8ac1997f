package scene

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// CheckPassenger refuses a participant who is not riding in a running vehicle.
func (f Field) CheckPassenger(seat *Seat) error {
	if err := f.checkVehicles(); err != nil {
		return err
	}
	switch name := f.Who(seat).Name; {
	case !seat.Running():
		return refusal.Illegal.Say("seat.out", name, f.Kind)
	case seat.Drives():
		return refusal.Illegal.Say("leap.driving", name)
	}
	return f.Who(seat).CheckNotTakenOut()
}

// Leap opens the Athletics save by which a passenger reaches another's vehicle.
func (p Play) Leap(seat, to *Seat) error {
	switch name := p.Who(seat).Name; {
	case !to.Running():
		return refusal.Illegal.Say("call.target_out", p.Who(to).Name)
	case to.vehicle() == seat.vehicle():
		return refusal.Illegal.Say("leap.aboard", name)
	case seat.Leapt:
		return refusal.Illegal.Say("leap.again", name)
	}
	seat.Leapt = true
	return p.force(&Save{Caller: p.Who(seat).Name, Target: seat.Character, Terms: standardTerms(journal.ByTest), Stakes: CrashStakes, Leap: to.vehicle()})
}

// land puts a passenger in the vehicle that they leapt to, if it is still running.
// They stay on their own side.
func (p Play) land(seat, to *Seat) {
	if to == nil || !to.Running() {
		p.Log.Note(journal.TypeScene, "board.gone", p.Who(seat).Name)
		return
	}
	seat.Faction = string(p.Side(seat))
	seat.With, seat.Boarder = to.vehicle(), p.Side(seat) != p.Side(to)
	p.Log.Note(journal.TypeScene, "board.lands", p.Who(seat).Name, p.Cast.Get(seat.With).Name)
}

// TakeWheel has a passenger change places with their driver. The vehicle, and its
// place on the road, stay as they are. It returns the note that says so.
func (p Play) TakeWheel(seat *Seat) *journal.Note {
	driver := p.Seat(seat.With)
	for _, save := range p.SavesOf(seat) {
		if save.Leap != 0 {
			p.lapse(save)
		}
	}
	hostile := seat.Boarder
	if hostile {
		for _, s := range p.aboard(driver) {
			s.Faction = string(p.Side(s))
		}
	} else {
		seat.Faction = cmp.Or(driver.Faction, seat.Faction)
	}
	for _, save := range p.SavesOf(driver) {
		save.Target, save.Terms = seat.Character, p.TermsAgainst(seat, save.Terms)
	}
	seat.Vehicle, seat.Role, seat.Position, seat.Follows = p.VehicleOf(driver), driver.Role, driver.Position, driver.Follows
	seat.Trail, seat.TrailFrom, seat.SetBack, seat.Targeted = driver.Trail, driver.TrailFrom, driver.SetBack, driver.Targeted
	seat.FirstFollows, seat.MoreSetbacks = driver.FirstFollows, driver.MoreSetbacks
	driver.FirstFollows, driver.MoreSetbacks = 0, 0
	seat.With, seat.Score, seat.Boarder, seat.Wheel = 0, nil, false, false
	driver.Vehicle, driver.Role, driver.Position, driver.Follows, driver.With = sheet.Vehicle{}, Passenger, 0, 0, seat.Character
	driver.Trail, driver.TrailFrom, driver.SetBack, driver.Wheel, driver.Fallen = nil, 0, false, false, false
	for _, s := range p.Seats {
		if s.With == driver.Character || s == driver {
			s.With, s.Boarder = seat.Character, s.Boarder != hostile
		}
		if s.Follows == driver.Character {
			s.Follows = seat.Character
		}
		if s.FirstFollows == driver.Character {
			s.FirstFollows = seat.Character
		}
	}
	// Drivers are numbered by their seats' order, so the swap keeps the vehicle's number.
	i, j := slices.Index(p.Seats, seat), slices.Index(p.Seats, driver)
	p.Seats[i], p.Seats[j] = driver, seat
	return p.Log.Note(journal.TypeScene, "wheel.taken", p.Who(seat).Name, p.Who(driver).Name)
}

// Rescuers returns the passengers who could still take the wheel from a driver who has fallen.
func (f Field) Rescuers(driver *Seat) []*Seat {
	return f.Where(func(s *Seat) bool {
		return s.With == driver.Character && s.Running() && s.Attended() && !f.Who(s).OutOfAction() && (!driver.Fallen || !s.Done)
	})
}

// CrashFallen crashes the vehicles whose wheels nobody has taken.
func (p Play) CrashFallen() {
	for _, seat := range p.Where(func(s *Seat) bool { return s.Fallen && s.Racing() }) {
		p.crash(seat)
	}
	p.Mode().Tidy(p)
}

// standIn returns a self-driving passenger who takes over at once from a driver who is down, or nil.
func (f Field) standIn(driver *Seat) *Seat {
	return f.First(func(s *Seat) bool {
		return s.With == driver.Character && s.Running() && s.Auto() && !f.Who(s).OutOfAction()
	})
}

// fall marks a driver who is down as Fallen, which gives the passengers the rest
// of the round to take the wheel.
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
