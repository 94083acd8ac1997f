package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Leap has a passenger leap to the vehicle that someone is in.
func (a Mayhem) Leap(ref, with sheet.Ref) error {
	seat, err := a.acting(ref, a.Field().CheckPassenger)
	if err != nil {
		return err
	}
	to, err := a.AnySeat(with)
	if err != nil {
		return err
	}
	return a.play().Leap(seat, to)
}

// Wheel asks for the wheel or, from a driver, offers it. It changes hands once
// both agree, or at once if the driver has fallen or can't object.
func (a Mayhem) Wheel(ref sheet.Ref) error {
	seat, err := a.acting(ref, a.Running)
	if err != nil {
		return err
	}
	if !a.Scene.Traits().Vehicles {
		return refusal.Illegal.Say("on_foot.no_vehicles", a.Scene.Kind)
	}
	if seat.Drives() {
		return a.offerWheel(seat)
	}
	driver := a.Scene.Seat(seat.With)
	c := a.Cast.Get(driver.Character)
	switch {
	case driver.Fallen || driver.Wheel || a.Controls(c) || (!driver.Attended() && !seat.Boarder):
		a.takeWheel(seat)
	case seat.Wheel || !driver.Attended():
		return refusal.Illegal.Say("wheel.unwilling", c.Name)
	default:
		seat.Wheel = true
		users := a.playersOf(c)
		note := a.Log.Note(journal.TypeScene, "wheel.asks", a.persons(users), a.Cast.Get(seat.Character).Name, c.Name)
		note.Pings, note.Wheel = users, c.ID
	}
	return nil
}

func (a Mayhem) offerWheel(driver *scene.Seat) error {
	name := a.Cast.Get(driver.Character).Name
	riders := a.Scene.Where(func(s *scene.Seat) bool { return s.With == driver.Character && s.Running() })
	switch at := slices.IndexFunc(riders, func(s *scene.Seat) bool { return s.Wheel }); {
	case len(riders) == 0:
		return refusal.Illegal.Say("wheel.alone", name)
	case at >= 0:
		a.takeWheel(riders[at])
	case driver.Wheel:
		return refusal.Illegal.Say("wheel.offered", name)
	default:
		driver.Wheel = true
		a.Log.Note(journal.TypeScene, "wheel.offers", name).Wheel = driver.Character
	}
	return nil
}

// takeWheel tells a driver who had sealed an order that it goes with the wheel.
func (a Mayhem) takeWheel(passenger *scene.Seat) {
	driver := a.Scene.Seat(passenger.With)
	note := a.play().TakeWheel(passenger)
	if !driver.Auto() && slices.Contains(a.Sealed, driver.Character) {
		note.Postscript = words.Say("order.discarded", []string{a.Cast.Get(driver.Character).Name})
	}
}
