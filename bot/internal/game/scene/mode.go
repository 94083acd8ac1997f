package scene

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/race"
)

// Modes lists the kinds of scene, in the order of their commands. Only
// modes.Register adds to it.
var Modes []Mode

// Kind names a Mode, in storage and as the command that opens its lobby.
type Kind string

// Phrase implements words.Sayer.
func (k Kind) Phrase() words.Phrase { return words.Term("kind", string(k)) }

// Mode returns the rules of a kind of scene, or refuses a kind that has none.
func (k Kind) Mode() (Mode, error) {
	for _, m := range Modes {
		if m.Traits().Kind == k {
			return m, nil
		}
	}
	return nil, refusal.Unknown.Say("mode.unknown", string(k))
}

// Mode is the rules that set one kind of scene apart. Each embeds Usual or
// another Mode, and overrides what it does otherwise. A method that needs another
// of these calls it on the scene's Mode(), or it would miss an override.
type Mode interface {
	Traits() *Traits
	// CheckSettings refuses those of its own settings that are out of range,
	// and Describe lists them.
	CheckSettings(Settings) error
	Describe(Settings) words.Phrase
	// CheckStart refuses a lobby that lacks someone.
	CheckStart(Field) error
	// LineUp puts a participant at the start.
	LineUp(*Scene, *Seat)
	// JoinLate makes room in a scene under way for one who is new or was out, or refuses them.
	JoinLate(Play, *Seat) error
	// Place is a GM's correction of a driver's position.
	Place(f Field, seat *Seat, position int) error
	// Side returns the side of a driver who has named no faction.
	Side(Field, *Seat) Side
	// Allied reports whether an NPC in one seat would spare the other.
	Allied(f Field, a, b *Seat) bool
	// Tidy does what follows, between reveals, from someone going out.
	Tidy(Play)
	// Decided reports whether too few are left for another round, and Result
	// then says who has won.
	Decided(Field) bool
	Result(Field) *journal.Result
	// Complete adds the standings to a result that has its winners, however the scene ended.
	Complete(Field, *journal.Result)
}

// OrderMode is a Mode whose drivers seal an order each round.
type OrderMode interface {
	Mode
	Rulebook(Field) Rulebook
	// DashLine is the position from which a driver may Dash.
	DashLine(*Scene) int
	// Explain words the refusal of an illegal order. It returns nil to leave that
	// to the wording that all modes share.
	Explain(f Field, seat *Seat, o Order, e *race.OrderError) error
	// AutoOrder decides for an NPC, from the public position alone.
	AutoOrder(p Play, seat *Seat, style driver.Style) race.Order
	// Odds simulates the rest of the scene, with people driving steady.
	Odds(Field, *rand.Rand) driver.Odds
	// Resolve rolls the orders, which are indexed as the drivers, into the
	// reveal's entry. It returns the scene's result if that ends it.
	Resolve(r *Resolution, orders []race.Order) *journal.Result
}

// Traits are the plain facts of a Mode. They are never changed.
type Traits struct {
	Kind Kind
	// Standard is how a lobby starts, and Options are what a GM may change.
	Standard Settings
	Options  []Option
	// Vehicles says that everyone drives or rides. Without them the scene is on foot:
	// it has no passengers, hazards, crashes or Push the Limit, and no target is moving.
	Vehicles bool
	// Runner says that someone flees, and the other drivers pursue.
	Runner bool
	// Entry is the type of an OrderMode's reveals in the log. No two modes share
	// one, since it tells whose look shows a stored reveal.
	Entry journal.Type
	// Events are those that only this mode logs, each made by journal.OwnShape.
	Events map[journal.Type]journal.Shape
	// Dash and Position are what an OrderMode's players call the winning move and a driver's place.
	Dash, Position words.Key
}

// Takes reports whether a GM may change a setting.
func (t *Traits) Takes(o Option) bool { return slices.Contains(t.Options, o) }

// Mode returns the scene's rules. Whatever makes or reads a scene has checked its kind.
func (s *Scene) Mode() Mode {
	mode, err := s.Kind.Mode()
	if err != nil {
		panic(err)
	}
	return mode
}

// Traits returns the facts of the scene's mode.
func (s *Scene) Traits() *Traits { return s.Mode().Traits() }

// HasOrders reports whether the scene's rounds end in a reveal of sealed orders.
func (s *Scene) HasOrders() bool {
	_, has := s.Mode().(OrderMode)
	return has
}

// checkVehicles refuses what takes a vehicle, in a scene on foot.
func (s *Scene) checkVehicles() error {
	if !s.Traits().Vehicles {
		return refusal.Illegal.Say("on_foot.no_vehicles", s.Kind)
	}
	return nil
}

// orderMode is for a scene that HasOrders.
func (s *Scene) orderMode() OrderMode { return s.Mode().(OrderMode) }

// Usual is what a Mode does unless it says otherwise.
type Usual struct{}

// CheckSettings finds nothing wrong.
func (Usual) CheckSettings(Settings) error { return nil }

// Describe has nothing to list.
func (Usual) Describe(Settings) words.Phrase { return words.Phrase{} }

// LineUp does nothing.
func (Usual) LineUp(*Scene, *Seat) {}

// JoinLate leaves everyone where they are.
func (Usual) JoinLate(Play, *Seat) error { return nil }

// Tidy has nothing to do.
func (Usual) Tidy(Play) {}

// Place refuses, since there are no positions.
func (Usual) Place(f Field, seat *Seat, _ int) error {
	return refusal.Illegal.Say("mode.no_position", f.Who(seat).Name)
}

// Side sets the players against the NPCs.
func (Usual) Side(f Field, seat *Seat) Side {
	if f.Who(seat).NPC {
		return NPCs
	}
	return Players
}

// Allied goes by side.
func (Usual) Allied(f Field, a, b *Seat) bool { return f.Side(a) == f.Side(b) }

// Decided holds once fewer than two are driving.
func (Usual) Decided(f Field) bool { return len(f.Where((*Seat).Racing)) < 2 }

// Complete lists everyone, with no places.
func (Usual) Complete(f Field, e *journal.Result) {
	e.Standings = []journal.Standing{}
	for _, seat := range f.Seats {
		e.Standings = append(e.Standings, f.Standing(seat, 0))
	}
}
