package archive

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/hardcity"
)

func awkward(r *rand.Rand) (text string) {
	pieces := []string{"\u200d", "\u200c", "\ufe0f", "\u20e3", "\u3164", "\u2800", "\u0301", "\u202e", " ", "ﷺ", "💥", "*", "2", "a", "é", "Someone", "<@1>", "<@2>", "<@9>"}
	for range 1 + r.IntN(2) {
		text += strings.Repeat(pieces[r.IntN(len(pieces))], []int{1, 1, 1, 2, 8, 31, 32, 75}[r.IntN(8)])
	}
	return text
}

func awkwardMoves(r *rand.Rand) []func(*table.Action) error {
	x, y, me := awkward(r), awkward(r), sheet.Ref{}
	return []func(*table.Action) error{
		func(a *table.Action) error { return a.Lobby().Join(table.Joining{}) },
		func(a *table.Action) error { return a.Lobby().Join(table.Joining{Faction: x}) },
		func(a *table.Action) error { return a.Lobby().AddNPCs(table.NPCs{Name: x, Count: new(1 + r.IntN(2))}) },
		func(a *table.Action) error {
			_, err := a.Sheets().Create(table.Details{Name: x, Vehicle: y + " 3/2", Notes: &y}, false)
			return err
		},
		func(a *table.Action) error {
			_, err := a.Sheets().Edit(me, table.Details{Name: x, Notes: &y})
			return err
		},
		func(a *table.Action) error { return a.Noir().Revise(me, noir.Detective{Trademarks: x + ": " + y}) },
		func(a *table.Action) error { return a.Noir().Revise(me, noir.Detective{Flaws: x}) },
		func(a *table.Action) error { return a.Noir().Condition(me, x, false) },
		func(a *table.Action) error { return a.Noir().Injure(me, hardcity.Light, x, "") },
		func(a *table.Action) error { return a.Noir().Tag(x, false) },
		func(a *table.Action) error { return a.Noir().OpenTracker(x, nil, nil) },
		func(a *table.Action) error { return a.Requests().Ask(table.Asking{Who: "<@2> <@9>", For: x}) },
		func(a *table.Action) error { return a.Noir().Check(noir.Checking{For: x}, hardcity.Pool{Action: 2}) },
		func(a *table.Action) error {
			a.Noir().OpenInitiative()
			return a.Noir().Declare("", hardcity.Steps()[0])
		},
		func(a *table.Action) error {
			a.Noir().OpenInitiative()
			return a.Noir().Declare(x, hardcity.Steps()[0])
		},
		func(a *table.Action) error { return a.Mayhem().Call(table.Calling{Hazard: x}) },
		func(a *table.Action) error { return a.Orders().Narrate(me, x) },
		func(a *table.Action) error { a.Records().Forget(a.User.ID); return nil },
		func(a *table.Action) error { return a.Lobby().Start() }, func(a *table.Action) error { return a.Round().Resolve() }, func(a *table.Action) error { return a.GM().Claim() },
	}
}

// try plays an action, and leaves the table as it was if that is refused.
func (p *played) try(user chat.User, do func(*table.Action) error) {
	doc, err := p.table.Encode()
	trial, decodeErr := table.Decode(doc)
	if err := cmp.Or(err, decodeErr); err != nil {
		p.t.Fatal(err)
	}
	chain, entries := p.chain, len(p.log)
	p.act(user, func(a *table.Action) error {
		err = do(a)
		if refusal.As(err) != nil {
			*a = *table.New("", table.Setup{}).Begin(table.Moment{Spell: lang.English.Plain, Chain: func() *journal.Chain { return &p.chain }})
			return nil
		}
		return err
	})
	if err != nil {
		p.table, p.chain, p.log = trial, chain, p.log[:entries]
	}
}

func TestEveryExportImportsWhateverPeopleAreCalledOrType(t *testing.T) {
	for seed := range uint64(60) {
		r, p := rand.New(rand.NewPCG(seed, 0)), newPlayed(t)
		var people []chat.User
		for i := range 4 {
			people = append(people, chat.User{ID: chat.UserID(fmt.Sprint(i + 1)), Name: awkward(r)})
		}
		p.act(people[0], func(a *table.Action) error {
			kind := []scene.Kind{"race", "chase", "combat"}[seed%3]
			var settings scene.Amendment
			if kind != "combat" {
				settings.Stakes = scene.CrashStakes
			}
			return cmp.Or(a.GM().Claim(), a.Lobby().OpenScene((&scene.Scene{Kind: kind}).Mode(), settings))
		})
		for step := range 60 {
			moves := awkwardMoves(r)
			p.try(people[r.IntN(2)*r.IntN(len(people))], moves[r.IntN(len(moves))])
			if step%10 != 9 {
				continue
			}
			file, err := ReadTable(p.export()[0].Data)
			if err != nil {
				t.Fatalf("seed %d, step %d: %+q", seed, step, err)
			}
			if got, want := file.Table.Locals.Names(), p.table.Cast.Names(); !slices.Equal(got, want) {
				t.Fatalf("seed %d, step %d: the names %+q were read as %+q", seed, step, want, got)
			}
		}
	}
}

func TestAnOlderExportWithAnInvisibleNameImports(t *testing.T) {
	file, err := ReadTable([]byte(`{"format": 1, "log": [],
		"characters": [{"id": 1, "name": "\u200d", "owner": "1"}, {"id": 2, "name": "Someone", "owner": "2"}],
		"initiative": {"id": 3, "round": 1, "declared": [{"name": "\u200d", "step": "move"}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	got := append(file.Table.Locals.Names(), file.Table.Initiative.Declared[0].Name)
	if want := []string{"Someone 2", "Someone", "Someone 2"}; !slices.Equal(got, want) {
		t.Errorf("got %+q, want %q", got, want)
	}
}
