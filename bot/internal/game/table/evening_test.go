package table_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/fury"
)

// TestRandomScenes plays races, chases and combats with random actions, legal
// and not, and checks the table after each. -rapid.checks plays more of them.
func TestRandomScenes(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "20"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, kind := range []scene.Kind{"race", "chase", "combat"} {
		t.Run(string(kind), rapid.MakeCheck(func(t *rapid.T) {
			e := newEvening(t)
			e.openScene(kind)
			for range 60 {
				if !e.table.Scene.Underway() {
					break
				}
				e.anyMove()
			}
			e.checkImport()
			e.moveOn()
			e.checkImport()
		}))
	}
}

// evening is a table in play, stored between actions as the referee stores it.
type evening struct {
	*rapid.T
	rng   *rand.Rand
	now   time.Time
	chain journal.Chain
	doc   []byte
	// table is doc decoded, for reading only.
	table  *table.Table
	people []chat.User
	ledger ledger
	undo   []undoable
	log    []journal.Event
}

type undoable struct {
	step  *table.Step
	round roundLedger
}

func newEvening(t *rapid.T) *evening {
	e := &evening{
		T: t, rng: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream"))),
		now: time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC), chain: journal.Chain{Secret: dice.Link{1}},
		ledger: newLedger(),
	}
	e.store(table.New("1300000000000000000", table.Setup{}))
	return e
}

func (e *evening) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *evening) store(t *table.Table) {
	var err error
	e.doc, err = t.Encode()
	e.must(err)
	e.table = e.load()
}

func (e *evening) load() *table.Table {
	t, err := table.Decode(e.doc)
	e.must(err)
	return t
}

// begin starts an action on a copy of the table.
func (e *evening) begin(user chat.User, chain *journal.Chain) (*table.Table, *table.Action) {
	e.now = e.now.Add(time.Second)
	t := e.load()
	return t, t.Begin(table.Moment{
		Spell: lang.English.Plain, User: user, Now: e.now, Stamp: chat.SnowflakeAt(e.now), Rand: e.rng,
		Chain:      func() *journal.Chain { return chain },
		LoadedDice: func(sides int) (int, bool) { return e.rng.IntN(sides) + 1, true },
	})
}

// try plays one action, and returns its refusal. Any other error fails the test.
func (e *evening) try(user chat.User, what string, do func(*table.Action) error) error {
	chain, before := e.chain, e.table
	t, a := e.begin(user, &chain)
	err := do(a)
	e.Logf("%s: %s: %v", user.ID, what, err)
	if err != nil {
		if refusal.As(err) == nil {
			e.Fatalf("a fault, not a refusal: %v", err)
		}
		return err
	}
	e.must(a.Finish())
	step, err := a.Undoer().Step()
	e.must(err)
	if step != nil {
		e.undo = append(e.undo, undoable{step, e.ledger.round.clone()})
	}
	e.chain = chain
	e.store(t)
	e.record(a.Log.Events)
	e.audit(before, a.Log.Events)
	e.checkState()
	e.checkPosts(before, a)
	return nil
}

// record logs events as they read back from storage, and checks their dice.
func (e *evening) record(events []journal.Event) {
	for _, event := range events {
		entry, err := json.Marshal(event)
		e.must(err)
		e.Logf("    %s", entry)
		stored, err := journal.Decode(entry)
		e.must(err)
		if !slices.Equal(stored.Dice(), event.Header().Rolled) {
			e.Fatalf("the entry reports the dice %v, and not those that it rolled", stored.Dice())
		}
		if err := journal.Bounds().Check(entry); err != nil {
			e.Fatalf("the entry is out of an import's bounds: %v", err)
		}
		e.log = append(e.log, stored)
	}
}

func (e *evening) checkState() {
	t := e.table
	for _, c := range t.Cast {
		for _, ability := range []fury.Ability{fury.Driving, fury.Shooting, fury.Athletics} {
			if pool := c.Pool(ability); pool < 0 {
				e.Fatalf("%s has %d %s", c.Name, pool, ability)
			}
		}
	}
	if t.Scene != nil {
		e.must(e.load().Field().Vet())
	}
	// A table without a GM is anyone's to claim, and a pause is a GM's to end.
	if t.Scene.Underway() && len(t.Awaited()) == 0 && len(t.ActingGMs()) > 0 && t.Clock.Paused == "" {
		e.Fatalf("the round waits for nobody:\n%s", e.doc)
	}
}

// checkImport shows that the table's export would import.
func (e *evening) checkImport() {
	export, err := archive.NewExport(lang.English, e.table.SeenBy(chat.User{}), e.now, nil)
	e.must(err)
	_, err = archive.ReadTable(export.Files()[0].Data)
	e.must(err)
}

// moveOn ends the round, with nothing but what the awaited people are asked for.
func (e *evening) moveOn() {
	for epoch, left := e.table.Epoch, 500; e.table.Scene.Underway() && e.table.Epoch == epoch; left-- {
		t := e.table
		switch waits := t.Waits(); {
		case left == 0:
			e.Fatalf("the round never ends:\n%s", e.doc)
		case len(t.ActingGMs()) == 0:
			manager := e.anyone()
			manager.Manager = true // The last GM may have left secrets.
			e.must(e.try(manager, "claim", func(a *table.Action) error { return a.GM().Claim() }))
		case t.Clock.Paused != "":
			e.must(e.try(e.gm(), "resume", func(a *table.Action) error { return a.Timer().Resume() }))
		case len(waits) == 0:
			e.must(e.try(e.gm(), "next round", func(a *table.Action) error { return a.Round().NextRound() }))
		default:
			e.must(e.satisfy(oneOf(e, waits...)))
		}
	}
}

func (e *evening) satisfy(w scene.Wait) error {
	user, ref := chat.User{ID: oneOf(e, e.table.Answerers(w)...)}, sheet.Ref{ID: w.Seat.Character}
	switch w.Need {
	case scene.NeedOrder:
		return e.seal(user, ref, scene.Order{})
	case scene.NeedRuling:
		return e.try(user, "rule", func(a *table.Action) error { return a.Saves().Rule(ref, 0, oneOf(e, table.Pass, table.Fail)) })
	case scene.NeedSave:
		return e.try(user, "save", func(a *table.Action) error {
			if save, err := a.SaveFor(ref, 0); err == nil && save.Kind == journal.ByCheck {
				return cmp.Or(a.Saves().BuildSave(save.ID), a.Noir().RollBuilder(chat.SnowflakeAt(e.now)))
			}
			return a.Saves().SaveWith(ref, 0)
		})
	}
	return e.try(user, "done", func(a *table.Action) error { return a.Round().Done(ref) })
}
