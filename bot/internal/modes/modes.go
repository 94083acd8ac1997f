// Package modes registers the kinds of scene. Each is a folder here, whose Mode
// is one value with its rules, its look and its events. Importing this package
// makes them known to the game, the log and the view.
package modes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/modes/brawl"
	"github.com/jehu/jehu/bot/internal/modes/chase"
	"github.com/jehu/jehu/bot/internal/modes/combat"
	"github.com/jehu/jehu/bot/internal/modes/race"
	"github.com/jehu/jehu/bot/internal/view"
)

func init() {
	Register(race.Mode{})
	Register(chase.Mode{})
	Register(combat.Mode{})
	Register(brawl.Mode{})
}

// Mode is a kind of scene: how it is played, and how it is shown.
type Mode interface {
	scene.Mode
	view.Look
}

// orderMode is a Mode whose rounds end in a reveal of sealed orders.
type orderMode interface {
	scene.OrderMode
	view.RoadLook
}

// All returns the modes, in the order of their commands.
func All() []scene.Mode { return slices.Clone(scene.Modes) }

// Register adds a mode, and is for init functions. It panics if the mode's traits
// would go unused or be taken for another's, so that no test can pass.
func Register(mode Mode) {
	traits := mode.Traits()
	if err := check(mode); err != nil {
		panic(fmt.Errorf("the mode %q: %w", traits.Kind, err))
	}
	if traits.Entry != "" {
		journal.Register(traits.Entry, journal.RevealShape)
	}
	for name, shape := range traits.Events {
		journal.Register(name, shape)
	}
	scene.Modes = append(scene.Modes, mode)
}

func check(mode Mode) error {
	traits := mode.Traits()
	_, hasOrders := mode.(orderMode)
	_, unknown := traits.Kind.Mode()
	switch {
	case unknown == nil:
		return errors.New("another mode is of that Kind")
	case hasOrders != (traits.Entry != ""):
		return errors.New("a mode has an Entry if, and only if, it is a whole scene.OrderMode and view.RoadLook")
	case !traits.Vehicles && (hasOrders || traits.Standard.Stakes != scene.Off || traits.Takes(scene.StakesOption)):
		return errors.New("orders and adrenaline take Vehicles")
	}
	return nil
}
