package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/noir"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/words"
)

// Threat is a Hard City opponent as typed. What it leaves out stays as it is, or is standard.
type Threat struct {
	Name, Tags  string
	Grit, Count *int
	Hidden      *bool
}

// standardThreatGrit has a threat go out at its second injury.
const standardThreatGrit = 2

// Threaten adds threats that are alike, or changes the one that has the name.
func (a GM) Threaten(t Threat) error {
	if t.Hidden != nil && *t.Hidden {
		a.keepSecret()
	}
	count := *cmp.Or(t.Count, new(1))
	name, err := sheet.Name("what.name", a.Unmention(t.Name))
	if err := cmp.Or(a.CheckGM("deed.threat"), err, refusal.Range("what.count", count, 1, scene.MaxSeats)); err != nil {
		return err
	}
	var made sheet.Cast
	for range count {
		c := a.Cast.Named(name)
		if c == nil || !c.Threat || count > 1 {
			c = sheet.New(name)
			if c.NPC, c.Noir, c.Threat, c.Grit = true, true, true, standardThreatGrit; count > 1 {
				c.Name, c.Extra = a.Cast.Numbered(name, 1), true
			}
			err = a.enrol(c)
		}
		if t.Tags != "" {
			c.Tags = nil
		}
		tags := slices.DeleteFunc(typed.List(a.Unmention(t.Tags)), typed.None)
		if err := cmp.Or(err, a.mark(c, Marks{Hidden: t.Hidden}), sheet.ThreatTags.AddAll(&c.Tags, tags), c.SetGrit(*cmp.Or(t.Grit, &c.Grit))); err != nil {
			return err
		}
		c.Offstage, made = false, append(made, c)
	}
	c := made[0]
	a.Log.Announce(journal.TypeNoir, words.Dots(words.Say("threat.added", made.Names()), words.Commas(c.Tags...), words.Say("threat.grit", c.Grit))).About(c, words.Phrase{})
	return nil
}

// KnownClues lists the campaign's clues, and then the table's own.
func (o *Open) KnownClues() []string {
	if o.campaign == nil {
		return o.Clues
	}
	return slices.Concat(o.campaign.Clues, o.Clues)
}

// Clue keeps a clue, in the campaign unless this is a private thread, or removes one.
func (a Sheets) Clue(text string, remove bool) error {
	shared := a.campaign != nil && !a.Private
	if !remove {
		list := &a.Clues
		if shared {
			list = &a.Campaign().draft().Clues
		}
		err := noir.AddClues(list, a.Unmention(text))
		a.Log.Note(journal.TypeNoir, "clue.new", a.Unmention(text))
		return err
	}
	if len(a.KnownClues()) == 0 {
		return refusal.Unknown.Say("clue.none")
	}
	at, err := typed.Match("noun.clue", strings.TrimSuffix(text, "…"), a.KnownClues())
	if err := cmp.Or(a.CheckGMIfAny("deed.remove_clue"), err); err != nil {
		return err
	}
	clue := a.KnownClues()[at]
	without := func(list []string) []string {
		return slices.DeleteFunc(slices.Clone(list), func(o string) bool { return o == clue })
	}
	if a.Clues = without(a.Clues); a.campaign != nil {
		a.Campaign().draft().Clues = without(a.campaign.Clues)
	}
	a.Log.Note(journal.TypeNoir, "clue.gone", a.actor(), clue)
	return nil
}

// NewScene clears what belongs to a scene of Hard City: tags, trackers, initiative,
// requests, and the threats that are out or came as a group. Any other stays, for another day.
func (a GM) NewScene() error {
	if err := a.CheckGMIfAny("deed.new_scene"); err != nil {
		return err
	}
	var gone []string
	for _, c := range noir.Threats(a.Cast.Onstage()) {
		if !c.TakenOut && (!c.Extra || c.Unmet()) {
			continue
		}
		if a.Sheets().discard(c); !c.Unmet() {
			gone = append(gone, c.Name)
		}
	}
	a.Board, a.Asks = noir.Board{Clues: a.Clues}, nil
	a.Log.Note(journal.TypeNoir, "board.new_scene").Postscript = words.If(len(gone) > 0, "board.threats_gone", gone)
	return nil
}
