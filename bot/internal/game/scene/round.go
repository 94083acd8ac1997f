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
		case decided && seat.Running():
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

func (s *Scene) clearRound() {
	s.Link, s.Pools, s.Recap, s.Between, s.Holding = "", nil, nil, false, false
	for _, seat := range s.Seats {
		seat.ThisRound = ThisRound{}
	}
}

// OpenRound begins the next round: adrenaline is rolled, and NPCs that drive
// themselves shoot and call. In the first round they wait until the players have acted.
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
		p.Unleash()
	}
}

// Unleash has the NPCs that drive themselves act. They shoot before they call, so
// that no double is wasted on someone who is then shot out.
func (p Play) Unleash() {
	p.Holding = false
	p.autoShoot()
	p.autoCall()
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
