package sheet

import (
	"maps"
	"reflect"

	"github.com/jehu/jehu/rules/fury"
)

// Stats are the part of a sheet that a seat can have its own version of, for
// the length of one scene.
type Stats struct {
	// Abilities and Skill are replaced, and never changed in place.
	Abilities map[fury.Ability]Score `json:"abilities"`
	Vehicle   Vehicle                `json:"vehicle"`
	Skill     *int                   `json:"skill,omitempty"`
}

// Stats returns those that are in play: the seat's if it has its own, and otherwise the sheet's.
func (c *Character) Stats() Stats {
	if c.seat != nil {
		return *c.seat
	}
	return Stats{Abilities: c.Abilities, Vehicle: c.Vehicle, Skill: c.Skill}
}

// PlayWith puts a seat's own stats in play or, for nil, the sheet's. While a
// seat's are in play, spends and wounds come off them and leave the sheet alone.
func (c *Character) PlayWith(seat *Stats) { c.seat = seat }

// SetVehicle changes the vehicle, on the sheet and in play.
func (c *Character) SetVehicle(v Vehicle) {
	c.Vehicle = v
	if c.seat != nil {
		c.seat.Vehicle = v
	}
}

// SameRatings reports whether two sets of stats differ in their pools at most.
func (s Stats) SameRatings(other Stats) bool {
	sameRating := func(a, b Score) bool { return a.Rating == b.Rating }
	return s.Vehicle == other.Vehicle && reflect.DeepEqual(s.Skill, other.Skill) && maps.EqualFunc(s.Abilities, other.Abilities, sameRating)
}

// withScore returns a copy of some abilities in which one has another score.
func withScore(abilities map[fury.Ability]Score, a fury.Ability, score Score) map[fury.Ability]Score {
	changed := make(map[fury.Ability]Score, len(abilities)+1)
	maps.Copy(changed, abilities)
	changed[a] = score
	if score == (Score{}) {
		delete(changed, a)
	}
	return changed
}

// rated returns the score with another rating. The pool keeps its distance from
// a rating that rises, and is cut to one that falls.
func (s Score) rated(rating int) Score {
	switch {
	case rating > s.Rating:
		return Score{Rating: rating, Pool: min(s.Pool+rating-s.Rating, MaxScore)}
	case rating < s.Rating:
		return Score{Rating: rating, Pool: min(s.Pool, rating)}
	}
	return s
}
