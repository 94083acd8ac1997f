package table_test

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/rules/race"
)

// ledger is the test's own account of doubles, saves and orders, kept from the
// events and acknowledgements alone.
type ledger struct {
	round  roundLedger
	orders map[sheet.ID]sealedBy
	calls  map[int]bool // every call ever made
}

// roundLedger is the part that an undo takes back.
type roundLedger struct {
	doubles int
	// open holds the calls not yet rolled. Of those, dropped were vetoed or lapsed.
	open    map[int]bool
	dropped int
	rolled  int
}

type sealedBy struct {
	user  chat.UserID
	order scene.Order
}

func newLedger() ledger {
	return ledger{round: roundLedger{open: map[int]bool{}}, orders: map[sheet.ID]sealedBy{}, calls: map[int]bool{}}
}

func (r roundLedger) clone() roundLedger {
	r.open = maps.Clone(r.open)
	return r
}

// audit enters an action's events, and compares the ledger with the table.
func (e *evening) audit(before *table.Table, events []journal.Event) {
	for _, event := range events {
		e.enter(before, event)
	}
	r, s := &e.ledger.round, e.table.Scene
	if s == nil {
		return
	}
	if s.Between {
		e.closeRound()
	}
	if s.Stakes == scene.Off {
		r.doubles = 0
	}
	left := 0
	for _, pool := range s.Pools {
		left += pool.Left
	}
	if left != r.doubles {
		e.Fatalf("the table has %d doubles, and the events leave %d", left, r.doubles)
	}
	if len(s.Saves) != len(r.open)-r.dropped || slices.ContainsFunc(s.Saves, func(save *scene.Save) bool { return !r.open[save.ID] }) {
		e.Fatalf("the table has %d saves open, and the events leave %v less %d", len(s.Saves), r.open, r.dropped)
	}
	e.auditOrders()
}

func (e *evening) enter(before *table.Table, event journal.Event) {
	r := &e.ledger.round
	switch v := event.(type) {
	case *journal.Adrenaline:
		for _, pool := range v.Pools {
			r.doubles += pool.Doubles
		}
	case *journal.Call:
		if !v.Forced {
			r.doubles--
		}
		if r.doubles < 0 || e.ledger.calls[v.ID] {
			e.Fatalf("call %d has no double behind it, or was made before", v.ID)
		}
		r.open[v.ID], e.ledger.calls[v.ID] = true, true
	case *journal.Save:
		if !r.open[v.ID] {
			e.Fatalf("save %d was not open", v.ID)
		}
		if c := e.table.Cast.Named(v.Target); c != nil && v.Defaulted && v.Kind != journal.ByWord && before.SeenBy(chat.User{ID: c.Owner}).Own[c.ID].Brace != nil && e.table.SeenBy(chat.User{ID: c.Owner}).Own[c.ID].Brace != nil {
			e.Fatalf("%s is braced, and save %d was defaulted", c.Name, v.ID)
		}
		delete(r.open, v.ID)
		r.rolled++
	case *journal.Note:
		if v.Says.Key == "rule.veto" {
			r.doubles++
		}
		if v.Type == journal.TypeVeto || v.Type == journal.TypeLapse {
			r.dropped++
		}
	case *journal.Reveal:
		if len(v.Saves) != r.rolled {
			e.Fatalf("the reveal recaps %d saves, of %d", len(v.Saves), r.rolled)
		}
		e.auditReveal(before, v)
	case *journal.Round, *journal.Result:
		e.closeRound()
	}
}

func (e *evening) closeRound() {
	if r := e.ledger.round; len(r.open) != r.dropped {
		e.Fatalf("the round ended with saves unaccounted for: %v less %d", r.open, r.dropped)
	}
	e.ledger.round = roundLedger{open: map[int]bool{}}
	clear(e.ledger.orders)
}

// plays reports whether a user is the one who gives a character's orders.
func (e *evening) plays(user chat.UserID, id sheet.ID) bool {
	c := e.table.Cast.Get(id)
	return c != nil && (c.Owner == user || (c.NPC && slices.Contains(e.table.ActingGMs(), user)))
}

// auditReveal checks that each order is played as sealed, and that nobody who
// was awaited plays one that they did not seal this round.
func (e *evening) auditReveal(before *table.Table, reveal *journal.Reveal) {
	for _, racer := range reveal.Racers {
		c := before.Cast.Named(racer.Name)
		if c == nil || before.Scene.Seat(c.ID) == nil {
			continue
		}
		sealed, ok := e.ledger.orders[c.ID]
		played := scene.Order{Spend: racer.Spend, Raise: racer.Raise, Move: racer.Move, Push: racer.Push}
		if target := before.Cast.Named(racer.Target); target != nil {
			played.Target = target.ID
		}
		switch {
		case !ok || !e.plays(sealed.user, c.ID):
			if !racer.Defaulted && !racer.Away && !racer.Auto {
				e.Fatalf("%s plays %+v, and sealed nothing", c.Name, played)
			}
		case racer.Defaulted || played.Spend > sealed.order.Spend || (played.Spend < sealed.order.Spend && racer.Pool > 0),
			played.Raise != sealed.order.Raise, played.Move != race.NoMove && (played.Move != sealed.order.Move || played.Target != sealed.order.Target || played.Push != sealed.order.Push):
			e.Fatalf("%s sealed %+v, and plays %+v", c.Name, sealed.order, racer)
		}
	}
}

// auditOrders checks that an order is kept for as long as its racer runs and
// stays in the same hands, and no longer.
func (e *evening) auditOrders() {
	t := e.table
	for id, sealed := range e.ledger.orders {
		kept := t.SeenBy(chat.User{ID: sealed.user}).Own[id].Order
		if seat := t.Scene.Seat(id); seat == nil || !seat.Racing() || seat.Auto() || !e.plays(sealed.user, id) {
			delete(e.ledger.orders, id)
		} else if kept == nil || *kept != sealed.order || !slices.Contains(t.Sealed, id) {
			e.Fatalf("character %d sealed %+v, and the table has %+v", id, sealed.order, kept)
		}
	}
	for _, id := range t.Sealed {
		if _, ok := e.ledger.orders[id]; !ok && !t.Scene.Seat(id).Auto() {
			e.Fatalf("character %d has an order that should be gone", id)
		}
	}
}
