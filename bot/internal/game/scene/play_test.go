package scene_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	_ "github.com/jehu/jehu/bot/internal/modes" // the kinds of scene
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// game is a scene with no table around it, whose dice the test gives.
type game struct {
	scene.Play
	t     *testing.T
	faces []int
}

// lobby opens a scene, and seats a ready-made character as a driver for each name.
func lobby(t *testing.T, kind scene.Kind, names ...string) *game {
	t.Helper()
	g := &game{t: t}
	mode, err := kind.Mode()
	g.must(err)
	var chain journal.Chain
	lastID := 0
	g.Play = scene.Play{
		Field: scene.Field{Scene: scene.New(mode, "Test")},
		Log:   &journal.Log{Seq: new(int64), Chain: func() *journal.Chain { return &chain }, LoadedDice: g.nextFace},
		Rand:  rand.New(rand.NewPCG(1, 2)),
		Spell: lang.English.Plain,
		NewID: func() int {
			lastID++
			return lastID
		},
	}
	for _, name := range names {
		g.must(g.join(name, scene.Seat{Role: scene.Driver}))
	}
	return g
}

// nextFace gives the dice that were loaded, and then ones.
func (g *game) nextFace(int) (int, bool) {
	if len(g.faces) == 0 {
		return 1, true
	}
	face := g.faces[0]
	g.faces = g.faces[1:]
	return face, true
}

func (g *game) load(faces ...int) { g.faces = faces }

func (g *game) join(name string, seat scene.Seat) error {
	c := g.Cast.Named(name)
	if c == nil {
		c = sheet.New(name)
		c.ID, c.NPC = sheet.ID(g.NewID()), seat.Auto()
		g.Cast = append(g.Cast, c)
	}
	seat.Character = c.ID
	return g.Sit(&seat)
}

func (g *game) ride(name, driver string) {
	g.t.Helper()
	g.must(g.join(name, scene.Seat{Role: scene.Passenger, With: g.seat(driver).Character}))
}

func (g *game) start() {
	g.t.Helper()
	g.must(g.Start())
	g.OpenRound()
}

func (g *game) seat(name string) *scene.Seat { return g.Seat(g.Cast.Named(name).ID) }

func (g *game) pool(name string, a fury.Ability) int { return g.Who(g.seat(name)).Pool(a) }

func (g *game) setPool(name string, a fury.Ability, points int) {
	g.Who(g.seat(name)).SetPool(a, points)
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) refused(err error, why words.Key) {
	g.t.Helper()
	if e := refusal.As(err); e == nil || e.Says.Key != why {
		g.t.Errorf("got %v, want the refusal %s", err, why)
	}
}

// last returns the newest event of a type.
func last[E journal.Event](g *game) (found E) {
	for _, event := range g.Log.Events {
		if e, ok := event.(E); ok {
			found = e
		}
	}
	return found
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
