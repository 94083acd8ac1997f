package archive

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/modes/combat"
	"github.com/jehu/jehu/bot/internal/modes/race"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/hardcity"
)

// played is a table and its log, made by real actions with real dice.
type played struct {
	t     testing.TB
	table *table.Table
	chain journal.Chain
	log   [][]byte
	rand  *rand.Rand
}

var (
	playedAt = time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC)
	mia      = chat.User{ID: "100000000000000001", Name: "Mia"}
	dom      = chat.User{ID: "100000000000000002", Name: "Dom"}
)

func newPlayed(t testing.TB) *played {
	// A fixed secret makes every run roll the same dice.
	p := &played{t: t, table: table.New("900", table.Setup{}), chain: journal.Chain{Secret: dice.Link{1}}, rand: rand.New(rand.NewPCG(1, 2))}
	p.act(mia, func(a *table.Action) error {
		a.Log.Add(journal.TypeAnchor, &journal.Anchor{Head: journal.Head{Link: dice.Chain(p.chain.Secret, 0).String()}})
		return nil
	})
	return p
}

func (p *played) act(user chat.User, do func(*table.Action) error) {
	p.t.Helper()
	a := p.table.Begin(table.Moment{Spell: lang.English.Plain, User: user, Stamp: p.table.Epoch + 1, Now: playedAt, Chain: func() *journal.Chain { return &p.chain }, Rand: p.rand})
	if err := do(a); err != nil {
		p.t.Fatal(err)
	}
	if err := a.Finish(); err != nil {
		p.t.Fatal(err)
	}
	for _, e := range a.Log.Events {
		if note, ok := e.(*journal.Note); ok {
			note.Text, note.Says = lang.English.Plain(note.Says), words.Phrase{} // as an export has it
		}
		entry, err := json.Marshal(e)
		if err != nil {
			p.t.Fatal(err)
		}
		p.log = append(p.log, entry)
	}
}

func (p *played) check() {
	p.act(dom, func(a *table.Action) error {
		return a.Noir().Check(noir.Checking{For: "a *long* shot"}, hardcity.Pool{Action: 4, Danger: 3})
	})
}

// playedEvening has every kind of roll, and stops in mid-race with an order sealed.
func playedEvening(t testing.TB) *played {
	p := newPlayed(t)
	p.act(mia, func(a *table.Action) error {
		return cmp.Or(a.GM().Claim(), a.Settings().SetUp(table.SetupChange{Deadline: "24h", Zone: "Berlin", QuietHours: "23-8"}), a.Noir().Tag("on fire", false), a.Noir().OpenTracker("the safe", nil, nil),
			a.Lobby().OpenScene(combat.Mode{}, scene.Amendment{Saves: "d20 vs 8"}),
			a.Lobby().AddNPCs(table.NPCs{Name: "Biker", Count: new(3), Driving: new(2), Skill: new(3)}),
			a.Lobby().AddNPCs(table.NPCs{Name: "Cop", Count: new(3), Joining: table.Joining{Faction: "Law"}}), a.Lobby().Start())
	})
	for p.table.Scene.Underway() {
		p.act(mia, func(a *table.Action) error { return a.Round().NextRound() })
	}
	p.act(mia, func(a *table.Action) error {
		return cmp.Or(a.Lobby().OpenScene(race.Mode{}, scene.Amendment{Length: new(50), Stakes: scene.SetbackStakes}), a.Lobby().AddRival())
	})
	p.act(dom, func(a *table.Action) error {
		return cmp.Or(a.Lobby().Join(table.Joining{}), a.Dice().Test(table.Testing{Ability: "Mechanics", Spend: 1}), a.Noir().Condition(sheet.Ref{}, "shaken", false), a.Noir().Injure(sheet.Ref{}, hardcity.Light, "cut hand", ""))
	})
	p.check()
	p.act(mia, func(a *table.Action) error { return a.Lobby().Start() })
	p.act(mia, func(a *table.Action) error { return a.Round().Resolve() })
	p.act(mia, func(a *table.Action) error { return a.Timer().Pause() })
	p.act(dom, func(a *table.Action) error {
		_, _, err := a.Orders().Seal(table.Sealing{Order: scene.Order{Spend: 1}, Narration: "a sealed secret"})
		return err
	})
	return p
}

func (p *played) export() []chat.File { return p.exportFor(dom) }

func (p *played) exportFor(viewer chat.User) []chat.File {
	p.t.Helper()
	seen := p.table.SeenBy(viewer)
	e, err := NewExport(lang.English, seen, playedAt, nil)
	for _, entry := range p.log {
		event, err := seen.Entry(entry, false)
		if err == nil {
			err = e.Add(event)
		}
		if err != nil {
			p.t.Fatal(err)
		}
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return e.Files()
}

// edited returns a file after a change to its parsed JSON.
func edited(t testing.TB, data []byte, edit func(file map[string]any)) []byte {
	t.Helper()
	var file map[string]any
	if err := json.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	edit(file)
	data, err := json.Marshal(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// dig follows keys and indexes into parsed JSON, to an object.
func dig(value any, path ...any) map[string]any {
	for _, step := range path {
		if key, ok := step.(string); ok {
			value = value.(map[string]any)[key]
		} else {
			value = value.([]any)[step.(int)]
		}
	}
	return value.(map[string]any)
}

// worded is a refusal as a player reads it.
func worded(err error) string { return chat.Finish(string(lang.English.Markup(refusal.As(err).Says))) }
