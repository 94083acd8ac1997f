package noir

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// Initiative is one round of a Hard City fight.
type Initiative struct {
	// ID is new each round, so that an earlier round's buttons are refused.
	ID       int           `json:"id"`
	Round    int           `json:"round"`
	Declared []Declaration `json:"declared,omitempty"`
	// Begun says that turns are being taken.
	Begun bool `json:"begun,omitempty"`
}

// Declaration is what someone means to do. An NPC needs only a name.
type Declaration struct {
	Name  string        `json:"name"`
	Step  hardcity.Step `json:"step"`
	Acted bool          `json:"acted,omitempty"`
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

// Withdraw takes someone off the card. The initiative may be nil.
func (i *Initiative) Withdraw(name string) {
	if i == nil {
		return
	}
	i.Declared = slices.DeleteFunc(i.Declared, func(d Declaration) bool { return typed.Fold(d.Name) == typed.Fold(name) })
}

// CheckInitiative refuses a button from an earlier round of initiative.
func (b *Board) CheckInitiative(id int) error {
	if b.Initiative == nil || b.Initiative.ID != id {
		return refusal.Stale.Say("initiative.stale")
	}
	return nil
}

// OpenInitiative starts initiative, or brings its card back to the bottom.
func (p Play) OpenInitiative() {
	if p.Initiative == nil {
		p.Initiative = &Initiative{Round: 1}
	}
	p.Initiative.ID = p.NewID()
	p.Log.NoteSilently(journal.TypeNoir, "initiative.open", p.Initiative.Round)
}

// Declare declares an action, or changes one, which puts it last in its step.
// A GM may name an NPC that has no sheet.
func (p Play) Declare(who string, step hardcity.Step) error {
	if !slices.Contains(hardcity.Steps(), step) {
		return refusal.Unknown.Say("initiative.which_action")
	}
	name, err := p.declarer(who)
	if err != nil {
		return err
	}
	if p.Initiative == nil {
		p.OpenInitiative()
	}
	i := p.Initiative
	i.Withdraw(name)
	if len(i.Declared) == scene.MaxSeats {
		return refusal.Limit.Say("initiative.full", scene.MaxSeats)
	}
	i.Declared = append(i.Declared, Declaration{Name: name, Step: step})
	p.Log.NoteSilently(journal.TypeNoir, "initiative.declares", name, step)
	return nil
}

// declarer returns the name that goes on the card.
func (p Play) declarer(who string) (string, error) {
	found, err := p.Find(sheet.Ref{Name: who})
	stranger := err != nil && refusal.As(err).Code == refusal.Unknown
	// A GM who types "Cop" means a new NPC, and not the player's character Copper Malone.
	if who != "" && err == nil && !found.NPC && (found.Owner != p.User || p.IsGM()) && p.mayReferee() {
		stranger = sheet.Index(append(strings.Fields(found.Name), found.Name), p.Unmention(who)) < 0
	}
	switch {
	case stranger && who != "" && p.mayReferee():
		return sheet.Name("what.name", p.Unmention(who))
	case stranger && p.IsGM():
		return "", refusal.Unknown.Say("initiative.who")
	}
	c, err := p.CharacterOrNew(sheet.Ref{Name: who})
	if err != nil {
		return "", err
	}
	c.Noir = true
	p.Show(c)
	return c.Name, CheckStanding(c)
}

// Turn returns whose turn it is, or will first be. It is empty once all have acted.
func (i *Initiative) Turn() string {
	for _, d := range i.Order() {
		if !d.Acted {
			return d.Name
		}
	}
	return ""
}

// NextTurn begins the round's turns, or ends one, and pings whoever is next. It is
// for a GM, or the player whose turn it is.
func (p Play) NextTurn() error {
	i := p.Initiative
	switch {
	case i == nil:
		return refusal.Illegal.Say("initiative.not_open")
	case i.Turn() == "":
		return refusal.Illegal.Say("initiative.no_turns")
	}
	if c := p.Cast.Named(i.Turn()); !i.Begun || c == nil || c.Owner != p.User {
		if err := p.CheckGMIfAny("deed.advance_initiative"); err != nil {
			return err
		}
	}
	if i.Begun {
		i.Declared[slices.IndexFunc(i.Declared, func(d Declaration) bool { return d.Name == i.Turn() })].Acted = true
	}
	i.Begun = true
	if i.Turn() == "" {
		p.Log.NoteSilently(journal.TypeNoir, "initiative.all_acted")
		return nil
	}
	next := p.ActingGMs()
	if c := p.Cast.Named(i.Turn()); c != nil && !c.NPC {
		next = []chat.UserID{c.Owner}
	}
	note := p.Log.Note(journal.TypeNoir, "initiative.turn", i.Turn())
	note.Silent = len(next) == 0 || slices.Contains(next, p.User)
	if !note.Silent {
		note.Postscript, note.Pings = words.And(next...), next
	}
	return nil
}

// AdvanceInitiative opens the next round of initiative, in which NPCs keep their
// actions, or with end closes it.
func (p Play) AdvanceInitiative(end bool) error {
	i := p.Initiative
	if i == nil {
		return refusal.Illegal.Say("initiative.not_open")
	}
	p.Initiative = nil
	if end {
		p.Log.Note(journal.TypeNoir, "initiative.ends")
	} else {
		p.Initiative = &Initiative{Round: i.Round + 1}
		for _, d := range i.Declared {
			if c := p.Cast.Named(d.Name); c == nil || c.NPC {
				p.Initiative.Declared = append(p.Initiative.Declared, Declaration{Name: d.Name, Step: d.Step})
			}
		}
		p.OpenInitiative()
	}
	return p.CheckGMIfAny("deed.advance_initiative")
}

// Rename follows a character's change of name. The initiative may be nil.
func (i *Initiative) Rename(from, to string) {
	if i == nil {
		return
	}
	for at, d := range i.Declared {
		if d.Name == from {
			i.Declared[at].Name = to
		}
	}
}
