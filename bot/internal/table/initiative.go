package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/hardcity"
)

// Initiative is one round of a Hard City fight.
type Initiative struct {
	// ID is new each round.
	ID       int           `json:"id"`
	Round    int           `json:"round"`
	Declared []Declaration `json:"declared,omitempty"`
}

// Declaration is what someone means to do. An NPC needs only a name.
type Declaration struct {
	Name string        `json:"name"`
	Step hardcity.Step `json:"step"`
}

// Order returns the declarations in the order in which they happen.
func (i *Initiative) Order() []Declaration {
	var steps []hardcity.Step
	for _, d := range i.Declared {
		steps = append(steps, d.Step)
	}
	var order []Declaration
	for _, at := range hardcity.Initiative(steps) {
		order = append(order, i.Declared[at])
	}
	return order
}

func (i *Initiative) withdraw(name string) {
	i.Declared = slices.DeleteFunc(i.Declared, func(d Declaration) bool { return typed.Fold(d.Name) == typed.Fold(name) })
}

// CheckInitiative refuses a button from an earlier round of initiative.
func (g *Game) CheckInitiative(id int) error {
	if g.Initiative == nil || g.Initiative.ID != id {
		return refusal.Stale.Say("That initiative card is from earlier. Use the newest one, or bring it back with `/noir initiative`.")
	}
	return nil
}

// OpenInitiative starts initiative, or brings its card back to the bottom.
func (a *Action) OpenInitiative() {
	if a.Initiative == nil {
		a.Initiative = &Initiative{Round: 1}
	}
	a.Initiative.ID = a.newID()
	a.Log.Jot(journal.TypeNoir, "Initiative is open, for round %d.", a.Initiative.Round)
}

// Declare declares an action, or changes one, which puts it last in its step.
// A GM may name an NPC that has no sheet.
func (a *Action) Declare(who string, step hardcity.Step) error {
	if !slices.Contains(hardcity.Steps(), step) {
		return refusal.Unknown.Say("Say which `action` is declared: `talk`, `move`, `shoot` or `fight`.")
	}
	name, err := a.declarer(who)
	if err != nil {
		return err
	}
	if a.Initiative == nil {
		a.OpenInitiative()
	}
	i := a.Initiative
	if i.withdraw(name); len(i.Declared) == scene.MaxSeats {
		return refusal.Limit.Say("A round of initiative holds at most %d. Let one name stand for a group.", scene.MaxSeats)
	}
	i.Declared = append(i.Declared, Declaration{Name: name, Step: step})
	a.Log.Jot(journal.TypeNoir, "**%s** declares: %s.", name, step)
	return nil
}

// declarer returns the name that goes on the card.
func (a *Action) declarer(who string) (string, error) {
	_, err := a.Find(Ref{Name: who})
	switch stranger := err != nil && refusal.As(err).Code == refusal.Unknown; {
	case stranger && who != "" && a.checkGMIfAny("") == nil:
		return sheet.Name("A name", a.Unmention(who))
	case stranger && a.IsGM():
		return "", refusal.Unknown.Say("Say who declares it, with `character`. Any name will do for an NPC.")
	}
	c, err := a.characterOrNew(Ref{Name: who})
	if err != nil {
		return "", err
	}
	c.Noir = true
	return c.Name, checkStanding(c)
}

// AdvanceInitiative opens the next round of initiative or, with end, closes it.
func (a *Action) AdvanceInitiative(end bool) error {
	i := a.Initiative
	if i == nil {
		return refusal.Illegal.Say("Initiative isn't open. Start it with `/noir initiative`.")
	}
	if a.Initiative = nil; end {
		a.Log.Note(journal.TypeNoir, "Initiative ends.")
	} else {
		a.Initiative = &Initiative{Round: i.Round + 1}
		a.OpenInitiative()
	}
	return a.checkGMIfAny("move initiative on")
}
