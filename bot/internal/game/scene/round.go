package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// Need is what a round waits for from someone.
type Need int

// The needs.
const (
	NeedOrder  Need = iota
	NeedSave        // the target's answer
	NeedRuling      // the GM's word on the seat's save
	NeedAction      // a call, an attack, or Done
)

// Wait is one thing that a round waits for.
type Wait struct {
	Seat *Seat
	Need Need
}

// GivesOrders reports whether a participant has an order to give each round.
func (f Field) GivesOrders(seat *Seat) bool { return seat.Racing() && f.HasOrders() }

// Waits lists what the round waits for, given who has sealed. It waits only
// for people, and never for those who are away.
func (f Field) Waits(sealed []sheet.ID) []Wait {
	if f.Between {
		return nil
	}
	var waits []Wait
	decided := f.Decided()
	for _, seat := range f.Where((*Seat).Attended) {
		switch {
		case seat.Fallen && seat.Running():
		case !seat.Drives() && f.Seat(seat.With).Fallen && seat.Running() && !seat.Done:
			waits = append(waits, Wait{seat, NeedAction})
		case decided && (seat.Running() || !f.canCallOnFoe(seat)):
		case seat.Owed && !seat.Done && f.MayCall(seat) && (!f.GivesOrders(seat) || slices.Contains(sealed, seat.Character)):
			waits = append(waits, Wait{seat, NeedAction})
		case f.GivesOrders(seat):
			if !slices.Contains(sealed, seat.Character) {
				waits = append(waits, Wait{seat, NeedOrder})
			}
		case !seat.Done && (f.MayCall(seat) || f.MayAttack(seat)):
			waits = append(waits, Wait{seat, NeedAction})
		}
	}
	for _, save := range f.Saves {
		wait := Wait{f.Seat(save.Target), NeedSave}
		if save.Kind == journal.ByWord {
			wait.Need = NeedRuling
		}
		if !slices.Contains(waits, wait) {
			waits = append(waits, wait)
		}
	}
	return waits
}

// canCallOnFoe reports whether anyone whom a participant could call on is of another side.
func (f Field) canCallOnFoe(seat *Seat) bool {
	return slices.ContainsFunc(f.CallTargets(seat), func(o *Seat) bool { return f.Side(o) != f.Side(seat) })
}

// clearRound ends the round that is open, if one is. An attack that was not made in it
// counts as one of those that setbacks have cost.
func (s *Scene) clearRound() {
	for _, seat := range s.Seats {
		if seat.LostAttacks > 0 && !seat.Attacked && !s.Between {
			seat.LostAttacks--
		}
	}
	s.Link, s.Pools, s.Recap, s.Between, s.Holding = "", nil, nil, false, false
	for _, seat := range s.Seats {
		seat.ThisRound = ThisRound{}
	}
}

// OpenRound begins the next round: adrenaline is rolled, and NPCs that drive
// themselves shoot and call. They act at no other time, so the players always get to
// act between two volleys. The first round is the players' alone, if any is here.
func (p Play) OpenRound() {
	p.clearRound()
	p.Round++
	p.Idle = false
	p.Log.Add(journal.TypeRound, &journal.Round{Round: p.Round})
	if p.Stakes != Off {
		p.rollAdrenaline()
	}
	player := p.First(func(s *Seat) bool { return s.Attended() && !p.Who(s).NPC })
	p.Holding = p.Round == 1 && player != nil && p.First((*Seat).Auto) != nil && (p.Attacks || p.Stakes != Off)
	if !p.Holding {
		// Shots come first, so that no double is wasted on someone who is then shot out.
		p.autoAttack()
		p.autoCall()
	}
}

// Rest closes the round without opening the next, which waits for a GM.
func (s *Scene) Rest() {
	s.clearRound()
	s.Between, s.Idle = true, true
}

// Tidy does all that follows from the position without anyone's say: the
// seriously wounded go out, NPCs that drive themselves make their saves, and an
// agreed lowering takes effect.
func (p Play) Tidy() {
	p.retireWounded()
	for {
		at := slices.IndexFunc(p.Saves, func(save *Save) bool { return p.Seat(save.Target).Auto() && save.Kind != journal.ByWord })
		if at < 0 {
			break
		}
		p.DefaultSave(p.Saves[at])
	}
	p.Mode().Tidy(p)
	p.countVotes()
}

// DefaultSaves rolls every open save for its target.
func (p Play) DefaultSaves() {
	for len(p.Saves) > 0 {
		p.DefaultSave(p.Saves[0])
	}
}
