package app

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/modes"
	"github.com/jehu/jehu/bot/internal/modes/combat"
	"github.com/jehu/jehu/bot/internal/modes/race"
	"github.com/jehu/jehu/bot/internal/outbox"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
	rules "github.com/jehu/jehu/rules/race"
)

// A drag is a fourth kind of scene: a race of exactly two on a Track of 3, which
// overrides parts of the race's look and logs events of its own.
type drag struct{ race.Mode }

var dragTraits = scene.Traits{
	Kind: "drag", Vehicles: true, Entry: "drag", Dash: "race.dash", Position: "race.position",
	Standard: scene.Settings{Length: 3, Opening: 4, Stakes: scene.Off},
	Options:  []scene.Option{scene.NameOption, scene.DifficultyOption},
	Events: map[journal.Type]journal.Shape{
		"burnout": journal.OwnShape[burnout](journal.Cause),
		"wager":   journal.OwnShape[wager](journal.Cause),
	},
}

func (drag) Traits() *scene.Traits { return &dragTraits }

func (drag) CheckStart(f scene.Field) error {
	return refusal.RangeOf(words.Text("The number of cars"), len(f.Drivers()), 2, 2)
}

func (m drag) Resolve(r *scene.Resolution, orders []rules.Order) *journal.Result {
	r.Log.Add("burnout", &burnout{Name: r.Who(r.Seats[0]).Name, Fuel: "nitro"})
	r.Log.Add("wager", &wager{Stake: "pink slips"})
	return m.Mode.Resolve(r, orders)
}

func (drag) Emblem() string                        { return "🚦" }
func (drag) WriteField(w view.SceneWriter)         { w.Put(words.Text("Two lanes")) }
func (drag) Footnote(*journal.Reveal) words.Phrase { return words.Text("The lights reset") }

func (drag) Verdict(e *journal.Result) words.Phrase {
	return words.Text(e.Winners[0] + " takes the strip")
}

// Players may read who made a burnout, and not on what.
type burnout struct {
	journal.Head
	Name string `json:"name" players:"read"`
	Fuel string `json:"fuel"`
}

func (e *burnout) Summary() words.Phrase { return e.Tell() }
func (e *burnout) Tell() words.Phrase    { return words.Text(e.Name + " smokes the tyres " + e.Fuel) }

// Nothing of a wager has been opened to players.
type wager struct {
	journal.Head
	Stake string `json:"stake"`
}

func (e *wager) Summary() words.Phrase { return e.Tell() }
func (e *wager) Tell() words.Phrase    { return words.Text("A wager of " + e.Stake) }

// A scuffle is a combat on foot.
type scuffle struct{ combat.Mode }

var scuffleTraits = scene.Traits{
	Kind:     "scuffle",
	Standard: scene.Settings{Stakes: scene.Off, Attacks: true},
	Options:  []scene.Option{scene.NameOption},
}

func (scuffle) Traits() *scene.Traits { return &scuffleTraits }

func init() {
	modes.Register(drag{})
	modes.Register(scuffle{})
}

func startBot(t *testing.T) *scenario.Driver {
	return scenario.NewDriver(t, func(s scenario.Setup) (scenario.Bot, error) {
		ctx, cancel := context.WithCancel(context.Background())
		b, err := Open(ctx, Config{
			Token: s.Token, Database: s.DBPath, APIURL: s.APIURL, Log: slog.New(slog.NewTextHandler(s.Log, nil)), Now: s.Now, LoadedDice: s.NextDie,
			Outbox: outbox.Timing{Hold: time.Minute, EditDelay: time.Nanosecond}, Gateway: discord.Timing{Defer: time.Minute / 2, Answer: time.Minute},
		})
		if err != nil {
			cancel()
			return scenario.Bot{}, err
		}
		var running sync.WaitGroup
		running.Go(func() { _ = b.Run(ctx) })
		return scenario.Bot{Settle: b.Settle, Stop: func() { cancel(); running.Wait() }}, nil
	})
}

func TestAFourthModeNeedsOnlyItsRegistration(t *testing.T) {
	d := startBot(t)
	d.As("mia", "/drag name:Quarter Mile")
	d.Do("card", "🚦 Quarter Mile · lobby\nTrack 3")
	d.As("dom", "press", "Join")
	d.As("mia", "press", "Start")
	d.Do("refused", "The number of cars must be from 2 to 2")
	d.As("letty", "press", "Join")
	d.As("mia", "press", "Start")
	d.Do("card", "Two lanes")
	for range 2 {
		d.Do("dice", "6", "1")
		d.As("dom", "/spend points:1")
		d.As("letty", "/spend points:0")
		d.Do("said", "The lights reset")
		d.Do("said", "Dom smokes the tyres\n🎬 Something happens that only GMs may read")
	}
	d.Do("said", "Dom takes the strip")
	d.As("dom", "/table log")
	d.Do("reply", "(?s)The lights reset.*Dom smokes the tyres\n🎬 Something happens")
	d.As("dom", "/table export")
	d.Do("download", "table.json", "players.json")
	if export, err := os.ReadFile(filepath.Join(d.Dir(), "players.json")); err != nil || regexp.MustCompile("nitro|pink").Match(export) {
		t.Errorf("a player's export has what nobody opened: %v", err)
	}
	d.Do("!", "sees", "dom", "nitro|pink")

	d.As("mia", "/table export")
	d.Do("download", "table.json")
	d.Do("in", "other")
	d.As("mia", "/table import file:table.json")
	d.As("mia", "/table log")
	d.Do("reply", "(?s)The lights reset.*Dom smokes the tyres nitro\nA wager of pink slips")
	d.As("mia", "/scene status")
	d.As("mia", "press", "Rematch")
	d.Do("card", "🚦 Quarter Mile · lobby")
}

func TestAModeWithoutVehiclesIsPlayedOnFoot(t *testing.T) {
	d := startBot(t)
	d.As("mia", "/scuffle name:Back Alley")
	d.As("dom", "press", "Join")
	d.As("mia", "press", "Start")
	d.Do("refused", "A scuffle needs at least two sides")
	d.As("mia", "press", "Add rival")
	d.As("mia", "/scene npc name:Thug style:gm health:1")
	d.As("mia", "press", "Start")
	d.As("mia", "/scene leave character:Vex")
	d.As("mia", "/scene join")
	d.Do("said", "Mia joins the scuffle\\.")
	d.As("dom", "press", "Attack")

	d.Do("dice", "4", "6")
	d.As("dom", "/attack target:Thug weapon:heavy firearm spend:0")
	d.Do("said", "4 \\+ 0 = 4 vs 4")
	d.Do("said", "Thug is .*, and out of the scuffle")
	d.Do("said", "(?s)Players win.*Dom · still standing.*Thug · down")
	d.As("dom", "/table log")
	for _, person := range []string{"dom", "mia"} {
		d.Do("!", "sees", person, `(?i)\bdriv|vehicle|hearse|crash|adrenaline|\bride\b|passenger|push|road`)
	}

	d.As("mia", "/scene status")
	d.As("mia", "press", "Rematch")
	d.As("mia", "press", "Refresh all")
	d.As("letty", "/scene join with:Dom")
	d.Do("refused", "is on foot")
	d.As("mia", "press", "Start")
	for _, command := range []string{"/push difficulty:3", "/gm hazard who:all stakes:crash", "/adrenaline call target:Thug", "/gm set character:Thug crashed:True", "/scene board with:Thug"} {
		d.As("mia", command)
		d.Do("refused", "is on foot")
	}
}
