package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// A SeatCheck refuses a seat that can't do the thing in question.
type SeatCheck func(*scene.Seat) error

func anySeat(*scene.Seat) error { return nil }

// MySeats returns the seats that the visitor plays: their characters', and for
// a GM those of the NPCs that don't drive themselves. The active one is first.
func (v Visitor) MySeats() []*scene.Seat {
	if !v.Scene.Live() {
		return nil
	}
	seats := v.Scene.Where(func(s *scene.Seat) bool { return !s.Auto() && v.runs(v.User.ID, v.Cast.Get(s.Character)) })
	if active := v.CharacterOf(v.User.ID); active != nil {
		if at := slices.Index(seats, v.Scene.Seat(active.ID)); at > 0 {
			seats = slices.Concat(seats[at:at+1], seats[:at], seats[at+1:])
		}
	}
	return seats
}

// Able returns those of MySeats that pass a check, or else why none does.
func (v Visitor) Able(fit SeatCheck) ([]*scene.Seat, error) {
	mine := v.MySeats()
	able := slices.DeleteFunc(slices.Clone(mine), func(s *scene.Seat) bool { return fit(s) != nil })
	switch {
	case len(able) > 0:
		return able, nil
	case len(mine) > 0:
		return nil, fit(mine[0])
	case v.Scene.Underway() && v.IsGM():
		return nil, refusal.Forbidden.Say("seat.gm_plays_nobody", v.Scene.Kind)
	case v.Scene.Underway():
		return nil, refusal.Forbidden.Say("seat.too_late", v.Scene.Kind)
	}
	return nil, cmp.Or(v.CheckLive(), refusal.Forbidden.Say("seat.not_in_lobby"))
}

// Seat returns the one seat that the visitor means, if they control it and it
// passes a check. By default that is their active character's while it is running.
func (v Visitor) Seat(ref sheet.Ref, fit SeatCheck) (*scene.Seat, error) {
	if err := v.CheckLive(); err != nil {
		return nil, err
	}
	if ref == (sheet.Ref{}) {
		return v.defaultSeat(fit)
	}
	seat, err := v.AnySeat(ref)
	if err != nil {
		return nil, err
	}
	if _, err := v.Character(sheet.Ref{ID: seat.Character}); err != nil {
		return nil, err
	}
	return seat, fit(seat)
}

func (v Visitor) defaultSeat(fit SeatCheck) (*scene.Seat, error) {
	if active := v.CharacterOf(v.User.ID); active != nil {
		if seat := v.Scene.Seat(active.ID); seat != nil && seat.Running() {
			return seat, fit(seat)
		}
	}
	able, err := v.Able(fit)
	if err != nil {
		return nil, err
	}
	if len(able) > 1 {
		return nil, refusal.Ambiguous.Say("seat.several", v.Field().Names(able))
	}
	return able[0], nil
}

// AnySeat returns the seat of a named participant, whoever plays them.
func (v Visitor) AnySeat(ref sheet.Ref) (*scene.Seat, error) {
	if ref.Name != "" && v.Cast.Named(v.MentionsToNames(ref.Name)) == nil {
		at, err := typed.Match("noun.participant", v.MentionsToNames(ref.Name), v.Field().Names(v.Scene.Seats))
		if err != nil {
			return nil, err
		}
		return v.Scene.Seats[at], nil
	}
	c, err := v.Find(ref)
	if err != nil {
		return nil, err
	}
	if seat := v.Scene.Seat(c.ID); seat != nil {
		return seat, nil
	}
	return nil, refusal.Unknown.Say("seat.not_in", c.Name, v.Scene.Kind)
}

// Running refuses a seat that is out of the scene.
func (v Visitor) Running(seat *scene.Seat) error {
	if !seat.Running() {
		return refusal.Illegal.Say("seat.out", v.Cast.Get(seat.Character).Name, v.Scene.Kind)
	}
	return nil
}

// MayOrder refuses a seat for which the visitor can't seal an order. A GM may act
// for a player in every other way, but never in this one.
func (v Visitor) MayOrder(seat *scene.Seat) error {
	switch c := v.Cast.Get(seat.Character); {
	case !v.Scene.Traits().Vehicles:
		return refusal.Illegal.Say("on_foot.no_orders", v.Scene.Kind)
	case !v.Scene.HasOrders():
		return refusal.Illegal.Say("order.none_here", v.Scene.Kind)
	case !v.runs(v.User.ID, c):
		return refusal.Forbidden.Say("order.not_yours", c.Name)
	case seat.Auto():
		return refusal.Illegal.Say("order.self_driving", c.Name)
	case !seat.Drives():
		return refusal.Illegal.Say("order.passenger", c.Name)
	case seat.Fallen && seat.Running():
		return refusal.Illegal.Say("seat.too_hurt", c.Name, c.State())
	case seat.Running() && v.Scene.Underway() && v.Field().Decided():
		return refusal.Illegal.Say("order.decided", v.Scene.Kind)
	}
	return v.Running(seat)
}

// AbleNow is Able, and also refuses unless a round is open.
func (v Visitor) AbleNow(fit SeatCheck) ([]*scene.Seat, error) {
	if err := cmp.Or(v.CheckUnderway(), v.checkNotBetween()); err != nil {
		return nil, err
	}
	return v.Able(fit)
}

// seats returns the named seat, or by default all that are Able.
func (v Visitor) seats(ref sheet.Ref, fit SeatCheck) ([]*scene.Seat, error) {
	if ref == (sheet.Ref{}) {
		return v.Able(fit)
	}
	seat, err := v.Seat(ref, fit)
	return []*scene.Seat{seat}, err
}
