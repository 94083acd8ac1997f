package scene

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/fury"
)

// Pool is this round's adrenaline for one player's character or one NPC faction.
type Pool struct {
	journal.Pool
	Members []sheet.ID `json:"members"`
	// Left is how many of the doubles have yet to be called.
	Left int `json:"left"`
}

func (p Play) rollAdrenaline() {
	e := &journal.Adrenaline{Round: p.Round}
	roll := p.Log.Roll(journal.TypeAdrenaline, e)
	p.Link = e.Link
	for _, seat := range p.Where((*Seat).Running) {
		if p.PoolOf(seat) != nil {
			continue
		}
		name, members := p.Who(seat).Name, []*Seat{seat}
		if p.Who(seat).NPC {
			name = string(p.Side(seat))
			members = p.Where(func(o *Seat) bool { return o.Running() && p.Who(o).NPC && p.Side(o) == p.Side(seat) })
		}
		// An NPC who rides with a player is on the side that has that player's name.
		// Its pool goes by its own name, so that the two can be told apart.
		sided := p.Who(seat).NPC && (seat.Faction != "" || seat.Drives() || p.Cast.Get(seat.With).Name != name)
		if !sided {
			name = p.Who(seat).Name
		}
		pool := &Pool{Pool: journal.RollPool(name, p.poolSize(members), roll)}
		pool.Left, pool.Side = pool.Doubles, sided
		for _, m := range members {
			pool.Members = append(pool.Members, m.Character)
		}
		p.Pools = append(p.Pools, pool)
		e.Pools = append(e.Pools, pool.Pool)
	}
}

func (f Field) poolSize(members []*Seat) int {
	var types []adrenaline.Type
	var counted []string
	for _, seat := range members {
		if seat.Type != "" && slices.Contains(counted, seat.Type) {
			continue
		}
		counted = append(counted, seat.Type)
		c := f.Who(seat)
		t := adrenaline.Type{Skill: c.AdrenalineSkill(), Speed: f.VehicleOf(seat).Speed, Running: 1}
		if !seat.Drives() {
			t.Skill, t.Speed = adrenaline.PassengerScore(c.Rating(fury.Shooting)), 0
			setIfGiven(&t.Skill, seat.Score)
		}
		switch {
		case c.NPC:
			types = append(types, t)
		case seat.Drives():
			return adrenaline.DriverPool(t.Skill, t.Speed)
		default:
			return adrenaline.PassengerPool(t.Skill)
		}
	}
	return adrenaline.FactionPool(types)
}

// PoolOf returns the adrenaline that a participant calls from, or nil.
func (s *Scene) PoolOf(seat *Seat) *Pool {
	for _, pool := range s.Pools {
		if slices.Contains(pool.Members, seat.Character) {
			return pool
		}
	}
	return nil
}

// Doubles is how many calls a participant has left. One who crashed this round
// keeps them, and one who left or escaped does not.
func (s *Scene) Doubles(seat *Seat) int {
	if pool := s.PoolOf(seat); pool != nil && seat.Out != Left && seat.Out != Escaped {
		return pool.Left
	}
	return 0
}

// CallTargets returns those whom a participant could make save.
func (f Field) CallTargets(caller *Seat) []*Seat {
	return slices.DeleteFunc(f.Others(caller), func(o *Seat) bool {
		return f.Stakes == SetbackStakes && (!o.Drives() || o.Targeted)
	})
}

// MayCall reports whether a participant has a double, and someone to use it on.
func (f Field) MayCall(seat *Seat) bool {
	return f.Doubles(seat) > 0 && !f.Who(seat).TakenOut && len(f.CallTargets(seat)) > 0
}

// CheckDouble refuses a participant who has no double.
func (f Field) CheckDouble(caller *Seat) error {
	switch name := f.Who(caller).Name; {
	case !f.Traits().Vehicles:
		return refusal.Illegal.Say("on_foot.no_adrenaline", f.Kind)
	case f.Stakes == Off:
		return refusal.Illegal.Say("call.off", f.Kind)
	case f.Doubles(caller) > 0:
		return f.Who(caller).CheckNotTakenOut()
	case !caller.Running():
		return refusal.Illegal.Say("call.out", name, f.Kind)
	default:
		return refusal.Illegal.Say("call.no_double", name)
	}
}

// CheckCaller refuses a participant who has no call to make.
func (f Field) CheckCaller(caller *Seat) error {
	if err := f.CheckDouble(caller); err != nil || f.MayCall(caller) {
		return err
	}
	if len(f.Others(caller)) > 0 {
		return refusal.Illegal.Say("call.all_targeted", f.Who(caller).Name)
	}
	return refusal.Illegal.Say("call.nobody_left", f.Who(caller).Name)
}

func (f Field) checkReach(from, target *Seat) error {
	switch name := f.Who(target).Name; {
	case !target.Running():
		return refusal.Illegal.Say("call.target_out", name)
	case target == from:
		return refusal.Illegal.Say("call.self", name)
	case !target.reaches(from):
		return refusal.Illegal.Say("call.same_vehicle", name)
	}
	return nil
}

// Call spends one of the caller's doubles to open a save.
func (p Play) Call(caller, target *Seat, hazard string, terms journal.Terms) error {
	if err := cmp.Or(p.CheckDouble(caller), p.checkReach(caller, target)); err != nil {
		return err
	}
	switch name := p.Who(target).Name; {
	case p.Stakes != SetbackStakes:
	case !target.Drives():
		return refusal.Illegal.Say("call.passenger", name)
	case target.Targeted:
		return refusal.Illegal.Say("call.targeted", name)
	}
	p.call(caller, target, hazard, terms)
	return nil
}

// TermsAgainst returns the terms on which a target saves. Hard City's rolls are
// the players' alone, so an NPC makes a test in place of a check.
func (f Field) TermsAgainst(target *Seat, terms journal.Terms) journal.Terms {
	if terms.Kind == journal.ByCheck && f.Who(target).NPC {
		return standardTerms(journal.ByTest)
	}
	return terms
}

func (p Play) call(caller, target *Seat, hazard string, terms journal.Terms) {
	terms = p.TermsAgainst(target, terms)
	pool := p.PoolOf(caller)
	pool.Left--
	target.Targeted, caller.Owed = true, false
	save := &Save{ID: p.NewID(), Pool: slices.Index(p.Pools, pool), Caller: p.Who(caller).Name, Target: target.Character, Hazard: hazard, Terms: terms}
	p.Saves = append(p.Saves, save)
	p.Log.Add(journal.TypeCall, &journal.Call{ID: save.ID, Caller: save.Caller, Target: p.Who(target).Name, Hazard: hazard, Terms: terms})
}
