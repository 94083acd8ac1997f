package scene

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// Save is a call that its target has yet to answer.
type Save struct {
	ID     int      `json:"id"`
	Pool   int      `json:"pool"` // the index of the Pool that paid the double, or noPool
	Caller string   `json:"caller"`
	Target sheet.ID `json:"target"`
	Hazard string   `json:"hazard,omitempty"`
	journal.Terms
	// Stakes replace the scene's, for a GM's hazard or a leap.
	Stakes Stakes `json:"stakes,omitempty"`
	// Leap is the driver whose vehicle the target, a passenger, is leaping to.
	Leap sheet.ID `json:"leap,omitempty"`
}

// noPool is the Pool of a save that cost no double.
const noPool = -1

// Forced reports whether the save cost no double.
func (save *Save) Forced() bool { return save.Pool == noPool }

// StakesOf returns what failing a save costs. For nil, that is the scene's usual stakes.
func (s *Scene) StakesOf(save *Save) Stakes {
	if save == nil {
		return s.Stakes
	}
	return cmp.Or(save.Stakes, s.Stakes)
}

// SaveAbility is what a participant tests to save.
func (s *Scene) SaveAbility(seat *Seat) fury.Ability {
	if seat.Drives() && s.Traits().Vehicles {
		return fury.Driving
	}
	return fury.Athletics
}

// OpenSave returns the open save with that id, or nil. The scene may be nil.
func (s *Scene) OpenSave(id int) *Save {
	if s == nil {
		return nil
	}
	if i := slices.IndexFunc(s.Saves, func(save *Save) bool { return save.ID == id }); i >= 0 {
		return s.Saves[i]
	}
	return nil
}

// SavesOf returns a participant's open saves, oldest first.
func (s *Scene) SavesOf(seat *Seat) []*Save {
	return slices.DeleteFunc(slices.Clone(s.Saves), func(save *Save) bool { return save.Target != seat.Character })
}

func (s *Scene) removeSave(save *Save) {
	s.Saves = slices.DeleteFunc(s.Saves, func(open *Save) bool { return open == save })
}

// lapse closes a save that can no longer be rolled.
func (p Play) lapse(save *Save) {
	p.removeSave(save)
	if target := p.Cast.Get(save.Target).Name; save.Leap != 0 {
		p.Log.NoteSilently(journal.TypeLapse, "save.leap_lapses", target)
	} else {
		p.Log.NoteSilently(journal.TypeLapse, "save.lapses", save.Caller, target)
	}
}

// SaveByTest answers a save with a spend from the whole pool.
func (p Play) SaveByTest(save *Save, spend int) error {
	seat := p.Seat(save.Target)
	if err := p.Who(seat).Pay(p.SaveAbility(seat), spend); err != nil {
		return err
	}
	p.rollTest(save, spend, &journal.Save{})
	return nil
}

func (p Play) rollTest(save *Save, paid int, e *journal.Save) {
	seat := p.Seat(save.Target)
	roll := p.Log.Roll(journal.TypeSave, e)
	e.Trial = new(journal.Try(p.Who(seat), p.SaveAbility(seat), paid, save.testDifficulty(), roll))
	e.Passed = e.Trial.Passed()
	p.applyOutcome(save, journal.ByTest, e)
}

func (save *Save) testDifficulty() int { return cmp.Or(save.Difficulty, fury.StandardDifficulty) }

// SaveByCheck answers a save with the outcome of a check that is already logged.
func (p Play) SaveByCheck(save *Save, outcome hardcity.Outcome) {
	e := &journal.Save{Recap: journal.Recap{Passed: outcome.Passed(), Partial: outcome == hardcity.Partial}}
	p.Log.Add(journal.TypeSave, e)
	p.applyOutcome(save, journal.ByCheck, e)
}

// SaveByDice answers a save by rolling the dice that it names.
func (p Play) SaveByDice(save *Save) { p.rollDice(save, &journal.Save{}) }

func (p Play) rollDice(save *Save, e *journal.Save) {
	e.Roll(save.Terms, p.Log.Roll(journal.TypeSave, e))
	p.applyOutcome(save, journal.ByDice, e)
}

// Rule passes or fails a save of any kind on the GM's word.
func (p Play) Rule(save *Save, passed bool) {
	p.rule(save, &journal.Save{Recap: journal.Recap{Passed: passed}})
}

func (p Play) rule(save *Save, e *journal.Save) {
	p.Log.Add(journal.TypeSave, e)
	p.applyOutcome(save, journal.ByWord, e)
}

// Veto cancels a call, and returns its double to those who share its pool. They
// are no longer Done, since they have something to use again.
func (s *Scene) Veto(save *Save) (holders []*Seat) {
	s.removeSave(save)
	if save.Forced() {
		return nil
	}
	pool := s.Pools[save.Pool]
	pool.Left++
	s.Seat(save.Target).Targeted = false
	holders = s.Where(func(seat *Seat) bool { return s.PoolOf(seat) == pool })
	for _, seat := range holders {
		seat.Done, seat.Owed = false, true
	}
	return holders
}

// Brace rolls a save for a player who has asked not to be waited for. It spends what
// makes the test certain, up to most. A save by check is made as a test, since
// nobody is there to pick its tags.
func (p Play) Brace(save *Save, most int) {
	if save.Kind == journal.ByDice {
		p.SaveByDice(save)
		return
	}
	p.spendAndTest(save, most, &journal.Save{})
}

// spendAndTest spends for a save's target, up to most, and rolls the test. An NPC that
// drives itself spends in its own style, one of a group nothing, and anyone else enough to be certain.
func (p Play) spendAndTest(save *Save, most int, e *journal.Save) {
	seat := p.Seat(save.Target)
	c, ability := p.Who(seat), p.SaveAbility(seat)
	pool, difficulty := c.Spendable(ability), save.testDifficulty()+c.Penalty()
	spend := adrenaline.DefaultSpend(pool, difficulty)
	switch {
	case seat.InGroup && c.NPC:
		spend = 0
	case seat.Auto():
		spend = driver.SaveSpend(seat.Style, pool, difficulty, p.StakesOf(save) == CrashStakes, p.Rand)
	}
	spend = min(spend, most)
	c.SetPool(ability, c.Pool(ability)-spend)
	p.rollTest(save, spend, e)
}

// DefaultSave answers a save for an NPC, or for a player who did not. One that
// waits for the GM's word passes.
func (p Play) DefaultSave(save *Save) {
	e := &journal.Save{Defaulted: !p.Seat(save.Target).Auto() || save.Kind == journal.ByWord}
	switch save.Kind {
	case journal.ByWord:
		e.Passed = true
		p.rule(save, e)
	case journal.ByDice:
		p.rollDice(save, e)
	default:
		p.spendAndTest(save, sheet.MaxScore, e)
	}
}

// applyOutcome closes a save whose entry is logged, and applies what passing or failing it does.
func (p Play) applyOutcome(save *Save, kind journal.SaveKind, e *journal.Save) {
	seat := p.Seat(save.Target)
	p.removeSave(save)
	e.ID, e.Caller, e.Target, e.Kind = save.ID, save.Caller, p.Who(seat).Name, kind
	switch {
	case e.Passed && save.Leap != 0:
		p.land(seat, p.Seat(save.Leap))
	case e.Passed:
	case p.StakesOf(save) == SetbackStakes && !p.HasOrders():
		e.Cost = journal.LostAttack
		seat.LostAttacks++
	case p.StakesOf(save) == SetbackStakes:
		e.Cost = journal.SetBack
		seat.MoreSetbacks = seat.Setbacks()
		seat.SetBack = true
	default:
		e.Cost = journal.Crashed
		if !seat.Drives() {
			e.Cost = journal.Thrown
		}
		p.crash(seat)
	}
	p.Recap = append(p.Recap, e.Recap)
}

// maxOpenSaves bounds what hazards can pile up in one round.
const maxOpenSaves = 100

// Force opens a save that costs no double.
func (p Play) Force(by string, target *Seat, hazard string, terms journal.Terms, stakes Stakes) error {
	switch name := p.Who(target).Name; {
	case stakes == CrashStakes && !p.Traits().Vehicles:
		return p.checkVehicles()
	case !target.Running():
		return refusal.Illegal.Say("call.target_out", name)
	case stakes == SetbackStakes && !target.Drives() && p.HasOrders():
		return refusal.Illegal.Say("hazard.passenger", name)
	}
	return p.force(&Save{Caller: by, Target: target.Character, Hazard: hazard, Terms: p.TermsAgainst(target, terms), Stakes: stakes})
}

func (p Play) force(save *Save) error {
	if len(p.Saves) >= maxOpenSaves || len(p.Recap) >= 2*maxOpenSaves {
		return refusal.Limit.Say("hazard.too_many", maxOpenSaves)
	}
	save.ID, save.Pool = p.NewID(), noPool
	p.Saves = append(p.Saves, save)
	e := &journal.Call{ID: save.ID, Caller: save.Caller, Target: p.Cast.Get(save.Target).Name, Hazard: save.Hazard, Terms: save.Terms, Forced: true}
	if save.Leap != 0 {
		e.Leap = p.Cast.Get(save.Leap).Name
	}
	p.Log.Add(journal.TypeCall, e)
	return nil
}
