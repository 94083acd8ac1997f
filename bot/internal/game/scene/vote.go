package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/race"
)

// Vote agrees to lower Difficulty, for each of some running drivers.
func (p Play) Vote(seats []*Seat) error {
	switch {
	case !p.Traits().Takes(DifficultyOption):
		return refusal.Illegal.Say("lower.no_difficulty", p.Kind)
	case p.Difficulty <= race.MinDifficulty:
		return refusal.Illegal.Say("lower.floor", p.Difficulty, race.MinDifficulty)
	case !slices.ContainsFunc(seats, func(s *Seat) bool { return !s.Voted }):
		return refusal.Illegal.Say("lower.already", p.Names(p.Undecided()))
	}
	for _, seat := range seats {
		seat.Voted = true
	}
	return nil
}

// Voting reports whether anyone still driving has agreed to lower Difficulty.
func (s *Scene) Voting() bool {
	return s.First(func(o *Seat) bool { return o.Racing() && o.Voted }) != nil
}

// Undecided returns the drivers whose agreement a lowering still needs.
func (s *Scene) Undecided() []*Seat {
	return s.Where(func(o *Seat) bool { return o.Racing() && !o.Voted && !o.Absent() })
}

func (p Play) countVotes() {
	if !p.Voting() || len(p.Undecided()) > 0 || p.Decided() {
		return
	}
	for _, seat := range p.Seats {
		seat.Voted = false
	}
	if p.Difficulty > race.MinDifficulty {
		p.Difficulty--
		p.Log.Note(journal.TypeScene, "lower.agreed", p.Difficulty+1, p.Difficulty)
	}
}
