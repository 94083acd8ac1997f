// Package brawl is the mode of /brawl: sides fight on foot until one is left.
package brawl

import (
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/modes/combat"
)

// Mode is a combat with no vehicles, and so with no adrenaline, crash or moving target.
type Mode struct{ combat.Mode }

var traits = scene.Traits{
	Kind:     "brawl",
	Standard: scene.Settings{Stakes: scene.Off, Attacks: true},
	Options:  combat.Mode{}.Traits().Options,
}

func (Mode) Traits() *scene.Traits { return &traits }

func (Mode) Emblem() string { return "👊" }
