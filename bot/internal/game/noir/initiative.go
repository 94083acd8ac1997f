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
	// TurnSince is when the turn last moved, by Discord's clock. It names the turn on
	// the button that passes it, so that two people can't pass one turn twice.
	TurnSince chat.Snowflake `json:"turn_since,omitempty"`
}

// Declaration is what someone means to do.
type Declaration struct {
	// Character is 0 for an NPC that has no sheet. Earlier releases stored only
	// the Name, so one that has none goes by that until FollowTurn finds its sheet.
	Character sheet.ID      `json:"character,omitempty"`
	Name      string        `json:"name"`
	Step      hardcity.Step `json:"step"`
	// Acting marks the one whose turn it is, who keeps it whatever is declared meanwhile.
	Acting bool `json:"acting,omitempty"`
	Acted  bool `json:"acted,omitempty"`
}

// Who returns the character who declared, or nil for an NPC that has no sheet.
func (d Declaration) Who(cast sheet.Cast) *sheet.Character {
	if d.Character != 0 {
		return cast.Get(d.Character)
	}
	// An NPC whom the players have yet to meet is not the one whose name they have seen.
	if c := cast.Named(d.Name); c != nil && !c.Unmet() {
		return c
	}
	return nil
}

// sameDeclarer reports whether two declarations are one person's.
func (d Declaration) sameDeclarer(other Declaration) bool {
	if d.Character != 0 && other.Character != 0 {
		return d.Character == other.Character
	}
	return typed.Fold(d.Name) == typed.Fold(other.Name)
}

// find returns the declaration by the same person as d, or nil.
func (i *Initiative) find(d Declaration) *Declaration {
	if at := slices.IndexFunc(i.Declared, d.sameDeclarer); at >= 0 {
		return &i.Declared[at]
	}
	return nil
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

// Withdraw takes a character off the card. The initiative may be nil.
func (i *Initiative) Withdraw(c *sheet.Character) {
	if i != nil {
		i.Declared = slices.DeleteFunc(i.Declared, Declaration{Character: c.ID, Name: c.Name}.sameDeclarer)
	}
}

// References returns every place where the initiative holds a character's id, so
// that a character can be given another. The initiative may be nil.
func (i *Initiative) References() (ids []*sheet.ID) {
	if i == nil {
		return nil
	}
	for at := range i.Declared {
		ids = append(ids, &i.Declared[at].Character)
	}
	return ids
}

// KeepOnlyIDsOf leaves just a name on each declaration whose character is not in a cast.
func (i *Initiative) KeepOnlyIDsOf(cast sheet.Cast) {
	for _, id := range i.References() {
		if cast.Get(*id) == nil {
			*id = 0
		}
	}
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
	declared, err := p.declarer(who)
	if err != nil {
		return err
	}
	if p.Initiative == nil {
		p.OpenInitiative()
	}
	i := p.Initiative
	i.markActing()
	if earlier := i.find(declared); earlier != nil {
		if earlier.Acted {
			return refusal.Illegal.Say("initiative.already_acted", declared.Name)
		}
		declared.Acting = earlier.Acting
	}
	i.Declared = slices.DeleteFunc(i.Declared, declared.sameDeclarer)
	if len(i.Declared) == scene.MaxSeats {
		return refusal.Limit.Say("initiative.full", scene.MaxSeats)
	}
	declared.Step = step
	i.Declared = append(i.Declared, declared)
	p.Log.NoteSilently(journal.TypeNoir, "initiative.declares", declared.Name, step)
	return nil
}

// declarer starts the declaration of whoever was typed.
func (p Play) declarer(who string) (Declaration, error) {
	found, err := p.Find(sheet.Ref{Name: who})
	stranger := err != nil && refusal.As(err).Code == refusal.Unknown
	// A GM who types "Cop" means a new NPC, and not the player's character Copper Malone.
	if who != "" && err == nil && !found.NPC && (found.Owner != p.User || p.IsGM()) && p.mayReferee() {
		stranger = sheet.Index(append(strings.Fields(found.Name), found.Name), p.MentionsToNames(who)) < 0
	}
	switch {
	case stranger && who != "" && p.mayReferee():
		name, err := sheet.Name("what.name", p.MentionsToNames(who))
		return Declaration{Name: name}, err
	case stranger && p.IsGM():
		return Declaration{}, refusal.Unknown.Say("initiative.who")
	}
	c, err := p.CharacterOrNew(sheet.Ref{Name: who})
	if err != nil {
		return Declaration{}, err
	}
	c.Noir = true
	p.UseOpenly(c)
	return Declaration{Character: c.ID, Name: c.Name}, c.CheckAble()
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
			if c := d.Who(*p.Cast); c == nil || c.NPC {
				d.Acting, d.Acted = false, false
				p.Initiative.Declared = append(p.Initiative.Declared, d)
			}
		}
		p.OpenInitiative()
	}
	return p.CheckGMIfAny("deed.advance_initiative")
}

// Rename follows a change of name, for a declaration that goes by its name alone.
// The initiative may be nil.
func (i *Initiative) Rename(from, to string) {
	if i == nil {
		return
	}
	for at, d := range i.Declared {
		if d.Character == 0 && d.Name == from {
			i.Declared[at].Name = to
		}
	}
}
