package referee

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
)

// ActWithoutSaving runs an action on a temporary table, for places where Jehu stores
// nothing. What it rolls in the open is the outcome's Rolls.
func (r *Referee) ActWithoutSaving(v Visit, l *lang.Language, do func(*table.Action) error) (Outcome, error) {
	t, chain := table.New(v.Table, table.Setup{}), new(journal.Chain)
	a := t.Begin(table.Moment{
		User: v.User, Now: r.cfg.Now(), Chain: func() *journal.Chain { return chain }, LoadedDice: r.cfg.LoadedDice, Rand: rand.New(systemRandom{}), Spell: l.Plain,
	})
	err := do(a)
	rolls := slices.DeleteFunc(a.Log.Events, func(e journal.Event) bool { return e.Header().Type == journal.TypeAnchor })
	return Outcome{Told: a.Told, Rolls: append(rolls, a.Log.Private...)}, err
}
