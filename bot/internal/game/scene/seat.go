package scene

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/rules/driver"
)

// MaxSeats is the most participants that a scene holds.
const MaxSeats = 20

// missesUntilAway is how many deadlines in a row mark a player away.
const missesUntilAway = 2

// Role is a participant's part.
type Role string

// The roles. In a chase a Driver is a pursuer, and in a scene on foot everyone has that role.
const (
	Driver    Role = "driver"
	Runner    Role = "runner"
	Passenger Role = "passenger"
)

// Exit is how a participant came to be out. It is empty while they are running.
type Exit string

// The ways out.
const (
	Crashed Exit = "crashed"
	Thrown  Exit = "thrown out" // a passenger, alone
	Dropped Exit = "dropped out"
	Left    Exit = "left"
	Down    Exit = "down" // out of action, in a scene on foot
	// The rest are for a chase with several runners.
	Escaped Exit = "escaped"
	Caught  Exit = "caught"
	Catcher Exit = "made the catch"
)

// Seat is one participant.
type Seat struct {
	Character sheet.ID `json:"character"`
	Role      Role     `json:"role"`
	With      sheet.ID `json:"with,omitempty"`  // a passenger's driver
	Score     *int     `json:"score,omitempty"` // how many adrenaline dice a passenger has chosen to roll
	Faction   string   `json:"faction,omitempty"`
	// Boarder marks a passenger who is in another side's vehicle.
	Boarder bool `json:"boarder,omitempty"`
	// Vehicle is set for a driver who took the wheel of someone else's.
	Vehicle sheet.Vehicle `json:"vehicle,omitzero"`
	// Follows is a pursuer's runner, where there are several.
	Follows sheet.ID `json:"follows,omitempty"`
	// FirstFollows is the runner whom a pursuer set out after, whoever they have turned after since.
	FirstFollows sheet.ID `json:"first_follows,omitempty"`
	// Type is the folded name of NPCs that are alike, as "biker" is of Biker 1 and Biker 2.
	// They count as one toward their faction's adrenaline dice.
	Type string `json:"type,omitempty"`
	// InGroup marks an NPC that was seated as one of several, and so spends nothing on saves.
	InGroup bool `json:"in_group,omitempty"`
	// Style is empty unless the NPC drives itself.
	Style driver.Style `json:"style,omitempty"`

	// Position is a racer's place on the Track, or a pursuer's Lead.
	Position int  `json:"position"`
	Out      Exit `json:"out,omitempty"`
	// Trail is a racer's position after each round, from round TrailFrom.
	Trail     []int `json:"trail,omitempty"`
	TrailFrom int   `json:"trail_from,omitempty"`

	// LostAttacks are those that setbacks have yet to cost, in a scene with no positions.
	LostAttacks int `json:"lost_attacks,omitempty"`

	Away bool `json:"away,omitempty"`
	// Until is when someone who is Away comes back by themselves.
	Until  time.Time `json:"away_until,omitzero"`
	Misses int       `json:"misses,omitempty"` // deadlines missed in a row

	ThisRound `json:"turn,omitzero"`
}

// ThisRound is what is forgotten when the round ends.
type ThisRound struct {
	Attacked bool `json:"attacked,omitempty"` // or, in a combat, pushed
	Done     bool `json:"done,omitempty"`     // has passed up any call or attack that is left
	Voted    bool `json:"voted,omitempty"`    // to lower Difficulty
	Targeted bool `json:"targeted,omitempty"` // by a call
	Leapt    bool `json:"leapt,omitempty"`
	// SetBack marks a driver's first setback, and MoreSetbacks counts any after it.
	SetBack      bool `json:"setback,omitempty"`
	MoreSetbacks int  `json:"more_setbacks,omitempty"`
	// Wheel says that a driver has offered the wheel, or that a passenger has asked for it.
	Wheel bool `json:"wheel,omitempty"`
	// Fallen marks a driver who is down, while a passenger may still take over.
	Fallen bool `json:"fallen,omitempty"`
	// Owed says that a veto gave them a double back. The round waits until they use it or pass.
	Owed bool `json:"owed,omitempty"`
}

// Setbacks is how many the driver faces at this round's reveal.
func (r ThisRound) Setbacks() int {
	if !r.SetBack {
		return 0
	}
	return 1 + r.MoreSetbacks
}

// Running reports whether the participant is still in the scene.
func (s *Seat) Running() bool { return s.Out == "" }

// Drives reports whether the participant is not a passenger. In a scene on foot, everyone does.
func (s *Seat) Drives() bool { return s.Role != Passenger }

// Racing reports whether the participant is running and at a wheel.
func (s *Seat) Racing() bool { return s.Running() && s.Drives() }

// Auto reports whether the participant is an NPC that decides for itself.
func (s *Seat) Auto() bool { return s.Style != "" }

// Absent reports whether the player is away, by choice or by missed deadlines.
func (s *Seat) Absent() bool { return s.Away || s.Misses >= missesUntilAway }

// Attended reports whether a person is expected to act for the participant.
func (s *Seat) Attended() bool { return !s.Auto() && !s.Absent() }

// Return records that the player is here.
func (s *Seat) Return() { s.Away, s.Until, s.Misses = false, time.Time{}, 0 }

// vehicle identifies the participant's vehicle, by its driver's id.
func (s *Seat) vehicle() sheet.ID {
	if s.Drives() {
		return s.Character
	}
	return s.With
}

// reaches reports whether a participant can attack or call on another: they are in
// different vehicles, or one has boarded the other's.
func (s *Seat) reaches(o *Seat) bool { return s.vehicle() != o.vehicle() || s.Boarder != o.Boarder }

// Seat returns a character's seat, or nil. The scene may be nil.
func (s *Scene) Seat(id sheet.ID) *Seat {
	if s == nil {
		return nil
	}
	return s.First(func(seat *Seat) bool { return seat.Character == id })
}

// Runners returns all who flee or fled.
func (s *Scene) Runners() []*Seat {
	return s.Where(func(seat *Seat) bool { return seat.Role == Runner })
}

// Runner returns a chase's first runner, or nil.
func (s *Scene) Runner() *Seat { return s.First(func(seat *Seat) bool { return seat.Role == Runner }) }

// First returns the first seat that passes a test, or nil.
func (s *Scene) First(wanted func(*Seat) bool) *Seat {
	if i := slices.IndexFunc(s.Seats, wanted); i >= 0 {
		return s.Seats[i]
	}
	return nil
}

// Where returns the seats that pass a test, in joining order.
func (s *Scene) Where(keep func(*Seat) bool) []*Seat {
	var kept []*Seat
	for _, seat := range s.Seats {
		if keep(seat) {
			kept = append(kept, seat)
		}
	}
	return kept
}

// Drivers returns everyone who has or had a wheel, in joining order.
func (s *Scene) Drivers() []*Seat { return s.Where((*Seat).Drives) }

// aboard returns a participant and, for a driver, their running passengers.
func (s *Scene) aboard(seat *Seat) []*Seat {
	riders := s.Where(func(o *Seat) bool { return o.Running() && !o.Drives() && o.With == seat.Character })
	return append([]*Seat{seat}, riders...)
}

// Others returns those whom a participant can reach: everyone running in
// another vehicle and, between a boarder and the rest, in their own.
func (s *Scene) Others(seat *Seat) []*Seat {
	return s.Where(func(o *Seat) bool { return o.Running() && o.reaches(seat) })
}

// VehicleOf returns what a participant drives or rides in.
func (f Field) VehicleOf(seat *Seat) sheet.Vehicle {
	driver := f.DriverOf(seat)
	return cmp.Or(driver.Vehicle, f.Who(driver).Stats().Vehicle)
}

// longestTrail is how many rounds the result's chart looks back.
const longestTrail = 100

// ExtendTrail records where a racer stands after a round.
func (s *Seat) ExtendTrail(position int) {
	s.Trail = append(s.Trail, position)
	if len(s.Trail) > longestTrail {
		s.Trail = s.Trail[1:]
		s.TrailFrom++
	}
}

// DriverOf returns whoever drives a participant's vehicle, which may be themselves.
func (s *Scene) DriverOf(seat *Seat) *Seat { return s.Seat(seat.vehicle()) }
