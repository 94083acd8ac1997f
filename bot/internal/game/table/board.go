package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Board keeps what Hard City's board needs of the table: its threats.
type Board struct {
	scope
	roster Roster
	gm     GM
}

// Threat is a Hard City opponent as typed. What it leaves out stays as it is, or is standard.
type Threat struct {
	Name, Tags  string
	Grit, Count *int
	Hidden      *bool
}

// standardThreatGrit has a threat go out at its second injury.
const standardThreatGrit = 2

// Threaten adds threats that are alike, or changes the one that has the name.
func (a Board) Threaten(t Threat) error {
	if t.Hidden != nil && *t.Hidden {
		a.gm.keepSecret()
	}
	count := *cmp.Or(t.Count, new(1))
	name, err := sheet.Name("what.name", a.MentionsToNames(t.Name))
	if err := cmp.Or(a.CheckGM("deed.threat"), err, refusal.Range("what.count", count, 1, scene.MaxSeats)); err != nil {
		return err
	}
	var made sheet.Cast
	var wasOut bool
	for range count {
		c := a.Cast.Named(name)
		if c == nil || !c.Threat || count > 1 {
			c = sheet.New(name)
			c.NPC, c.Noir, c.Threat, c.Grit = true, true, true, standardThreatGrit
			if count > 1 {
				c.Name, c.Extra = a.Cast.Numbered(name, 1), true
			}
			err = a.roster.enrol(c)
		}
		wasOut = c.TakenOut
		if t.Tags != "" {
			c.Tags = nil
		}
		tags := slices.DeleteFunc(typed.List(a.MentionsToNames(t.Tags)), typed.None)
		if err := cmp.Or(err, a.roster.mark(c, Marks{Hidden: t.Hidden}), sheet.ThreatTags.AddAll(&c.Tags, tags), c.SetGrit(*cmp.Or(t.Grit, &c.Grit))); err != nil {
			return err
		}
		a.Use(c)
		made = append(made, c)
	}
	c := made[0]
	says := words.Dots(words.Say("threat.added", made.Names()), words.Commas(c.Tags...), words.Say("threat.grit", c.Grit), noir.OutOrBack(c, wasOut))
	a.Log.Announce(journal.TypeNoir, says).About(c, noir.SeenOutOrBack(c, wasOut))
	return nil
}

// NewScene clears what belongs to a scene of Hard City: tags, trackers, initiative,
// requests, and the threats that are out or came as a group. Any other stays, for another
// day, and so does one that has a seat in a chase or a fight.
func (a Board) NewScene() error {
	if err := a.CheckGMIfAny("deed.new_scene"); err != nil {
		return err
	}
	var gone []string
	for _, c := range noir.Threats(a.Regulars()) {
		if !c.TakenOut && (!c.Extra || c.Unmet()) {
			continue
		}
		if a.seated(c.ID) || a.protectedElsewhere(c) != "" {
			continue
		}
		a.roster.discard(c)
		if !c.Unmet() {
			gone = append(gone, c.Name)
		}
	}
	a.Board, a.Asks = noir.Board{}, nil
	a.Consequences = nil
	a.Log.Note(journal.TypeNoir, story.NewSceneKey).Postscript = words.If(len(gone) > 0, "board.threats_gone", gone)
	return nil
}
