package modes

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/modes/combat"
	"github.com/jehu/jehu/bot/internal/modes/race"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

type newRace struct {
	race.Mode
	traits scene.Traits
}

func (m newRace) Traits() *scene.Traits { return &m.traits }

type newFight struct {
	combat.Mode
	traits scene.Traits
}

func (m newFight) Traits() *scene.Traits { return &m.traits }

type misspelt struct{ newFight }

func (misspelt) Verdikt(*journal.Result) words.Phrase { return words.Phrase{} }

// mistyped is no RoadLook, since its Dashes is not the one that is called.
type mistyped struct{ newRace }

func (mistyped) Dashes() string { return "" }

func TestAModeWithAPartThatWouldBeIgnoredIsRefused(t *testing.T) {
	road := scene.Traits{Kind: "new", Vehicles: true}
	reveals := func(entry journal.Type) scene.Traits { return scene.Traits{Kind: "new", Vehicles: true, Entry: entry} }
	logsAttacks := scene.Traits{Kind: "new", Vehicles: true, Events: map[journal.Type]journal.Shape{journal.TypeAttack: journal.RevealShape}}
	for _, c := range []struct {
		mode Mode
		why  string
	}{
		{newFight{traits: scene.Traits{Kind: "race"}}, "another mode is of that Kind"},
		{newRace{traits: reveals("reveal")}, `already has events of the type "reveal"`},
		{newRace{traits: road}, "has an Entry if"},
		{mistyped{newRace{traits: reveals("new")}}, "has an Entry if"},
		{newFight{traits: logsAttacks}, `already has events of the type "attack"`},
		{newFight{traits: scene.Traits{Kind: "new", Standard: scene.Settings{Stakes: scene.CrashStakes}}}, "take Vehicles"},
	} {
		t.Run(c.why, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, c.why) {
					t.Errorf("a %T is refused with %s", c.mode, got)
				}
			}()
			Register(c.mode)
		})
	}
}

func TestEveryModeHasItsWords(t *testing.T) {
	for _, mode := range All() {
		for _, section := range []string{"command.", "term.kind.", "term.scene_name."} {
			if key := words.Key(section + string(mode.Traits().Kind)); !lang.English.Knows(words.Say(key)) {
				t.Errorf("the catalogue lacks %s", key)
			}
		}
	}
}

// A misspelt method overrides nothing, and the compiler says nothing. Register can't look
// for one: listing methods by reflection has the linker keep every method, which costs 6 MB.
func TestEveryMethodOfAModeIsCalled(t *testing.T) {
	for _, mode := range All() {
		if uncalled := uncalledMethods(mode); len(uncalled) > 0 {
			t.Errorf("nothing would call these methods of the mode %q: %v", mode.Traits().Kind, uncalled)
		}
	}
	if got := uncalledMethods(misspelt{}); !slices.Equal(got, []string{"Verdikt"}) {
		t.Errorf("of a misspelt mode, %v are found", got)
	}
}

func uncalledMethods(mode scene.Mode) (names []string) {
	called := reflect.TypeFor[Mode]()
	if _, hasOrders := mode.(orderMode); hasOrders {
		called = reflect.TypeFor[orderMode]()
	}
	for method := range reflect.TypeOf(mode).Methods() {
		if _, found := called.MethodByName(method.Name); !found {
			names = append(names, method.Name)
		}
	}
	return names
}
