package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/race"
)

// Combat is the kind of a CombatMode.
const Combat Kind = "combat"

// CombatMode is a fight on the road, by calls and attacks alone.
type CombatMode struct{ Usual }

var combatTraits = Traits{
	Kind:     Combat,
	Standard: Settings{Stakes: CrashStakes, Attacks: true},
	Options:  []Option{NameOption, DeadlineOption, SavesOption, PaceOption},
}

func (CombatMode) Traits() *Traits { return &combatTraits }

func (m CombatMode) CheckStart(f Field) error {
	if m.Decided(f) {
		return refusal.Illegal.Say("combat.one_side")
	}
	return nil
}

// Decided holds once nobody running can reach another side.
func (CombatMode) Decided(f Field) bool {
	return f.first(func(seat *Seat) bool {
		return seat.Running() && slices.ContainsFunc(f.Others(seat), func(o *Seat) bool { return f.Side(o) != f.Side(seat) })
	}) == nil
}

func (CombatMode) Result(f Field) *journal.Result {
	if f.first((*Seat).Racing) == nil {
		return &journal.Result{Ending: journal.Ending(race.Wipeout)}
	}
	return &journal.Result{Ending: journal.LastSide, Winners: f.SideNames()}
}
