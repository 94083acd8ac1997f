// Package combat is the mode of /combat: sides fight until one is left.
package combat

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/race"
)

// Mode is a fight on the road, by calls and attacks alone. A mode that embeds it,
// with Traits that have no Vehicles, is the same fight on foot.
type Mode struct {
	scene.Usual
	view.UsualLook
}

var traits = scene.Traits{
	Kind:     "combat",
	Vehicles: true,
	Standard: scene.Settings{Stakes: scene.CrashStakes, Attacks: true},
	Options:  []scene.Option{scene.NameOption, scene.DeadlineOption, scene.SavesOption, scene.PaceOption},
}

func (Mode) Traits() *scene.Traits { return &traits }

func (Mode) CheckStart(f scene.Field) error {
	switch {
	case !f.Decided():
		return nil
	case f.Traits().Vehicles:
		return refusal.Illegal.Say("combat.one_side")
	}
	return refusal.Illegal.Say("on_foot.one_side", f.Kind)
}

// Decided holds once nobody running can reach another side.
func (Mode) Decided(f scene.Field) bool {
	return f.First(func(seat *scene.Seat) bool {
		return seat.Running() && slices.ContainsFunc(f.Others(seat), func(o *scene.Seat) bool { return f.Side(o) != f.Side(seat) })
	}) == nil
}

func (Mode) Result(f scene.Field) *journal.Result {
	if f.First((*scene.Seat).Racing) == nil {
		return &journal.Result{Ending: journal.Ending(race.Wipeout)}
	}
	return &journal.Result{Ending: journal.LastSide, Winners: f.SideNames()}
}
