package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Until format 3, a campaign's table kept a copy of each character who had played
// there, under an id of its own, and a copy of the GMs. Every commit brought the
// campaign's sheet up to date with the copy, so where the two disagree the
// campaign's is the newer, and stands. Three things were the table's alone, and
// are kept: the pools that a scene had of its own, who had been met in a private
// thread, and someone deleted elsewhere who is still in a running scene.

// oldCopies reads the marks that the copies in a stored game had.
type oldCopies struct {
	Characters []struct {
		ID       sheet.ID `json:"id"`
		Shared   sheet.ID `json:"shared"`
		OwnPools bool     `json:"own_pools"`
	} `json:"characters"`
}

// memberID is the lasting id of one of an earlier release's cast.
func memberID(c campaign.ID, old sheet.ID) sheet.ID {
	if old == 0 {
		return 0
	}
	return sheet.IDFrom("campaign", c.Home, c.Born, old)
}

// UpgradeCampaign brings a campaign that an earlier release stored to this format.
// Each of its tables then adds what it knows, in Upgrade.
func UpgradeCampaign(c *campaign.Campaign) {
	for _, member := range c.Cast {
		member.ID = memberID(c.ID, member.ID)
	}
	for _, season := range c.Seasons {
		for i := range season.Records {
			record := &season.Records[i]
			record.Character = memberID(c.ID, record.Character)
			// Results of a thread that the campaign doesn't list came from a file.
			record.Imported = record.Within != "" && c.Table(record.Within).Channel == ""
		}
	}
	for _, member := range c.Cast {
		c.Credit(member.ID, member)
	}
	c.Importers = c.GMs
}

// Upgrade decodes a table that an earlier release stored, and its undo steps, and
// brings them to this format. The campaign is the one that it was in, upgraded
// already, or nil if that has ended.
func Upgrade(doc []byte, storedSteps [][]byte, c *campaign.Campaign) (*Table, []*Step, error) {
	t, err := Decode(doc)
	if err != nil {
		return nil, nil, err
	}
	if c == nil || c.ID != t.Within {
		t.Within = campaign.ID{} // Its copies are now its own.
		return t, nil, nil
	}
	t.campaign, t.GMs, t.Greeted = c, nil, c.ID
	open, _, _ := bytes.Cut(doc, []byte("\n"))
	ids, err := t.dropCopies(&t.Game, open)
	if err != nil {
		return nil, nil, err
	}
	t.renumber(ids)
	for _, id := range ids {
		t.markPlayed(id)
	}
	for _, e := range t.secrets.Orders {
		t.countActor(e.By)
	}
	t.dropAbsent()
	t.findCast()
	c.CreditByName(t.lastingLocals())

	var steps []*Step
	for _, stored := range storedSteps {
		step, err := t.upgradeStep(stored)
		if err != nil {
			return nil, nil, err
		}
		steps = append(steps, step)
	}
	return t, steps, t.list()
}

// dropCopies takes the copies out of a game that was decoded from stored, and
// returns the new id of each of its characters.
func (t *Table) dropCopies(g *Game, stored []byte) (map[sheet.ID]sheet.ID, error) {
	var copies oldCopies
	if json.Unmarshal(stored, &copies) != nil {
		return nil, errors.New("the stored characters are not valid JSON")
	}
	ids := map[sheet.ID]sheet.ID{}
	for _, marks := range copies.Characters {
		if marks.Shared == 0 {
			ids[marks.ID] = t.lastingID(marks.ID)
			continue
		}
		ids[marks.ID] = memberID(t.Within, marks.Shared)
		copied, member := g.Locals.Get(marks.ID), t.members().Get(ids[marks.ID])
		if member == nil && g == &t.Game && t.needs(g.Scene.Seat(marks.ID)) {
			continue
		}
		if marks.OwnPools {
			g.SetSeatStats(marks.ID, copied.Stats())
		}
		if t.Private && copied.Met {
			g.MetHere = append(g.MetHere, marks.ID)
		}
		if member != nil {
			g.rename(copied, member.Name)
		}
		g.Locals = g.Locals.Without(marks.ID)
	}
	return ids, nil
}

func (t *Table) upgradeStep(stored []byte) (*Step, error) {
	var step Step
	var g Game
	if json.Unmarshal(stored, &step) != nil || json.Unmarshal(step.Game, &g) != nil || slices.Contains(g.Locals, nil) {
		return nil, errors.New("a stored undo step is not valid JSON")
	}
	ids, err := t.dropCopies(&g, step.Game)
	if err != nil {
		return nil, err
	}
	g.renumber(ids)
	replaceEach(appendEach(nil, step.Marked), ids)
	for _, revision := range step.Revised {
		for _, c := range []*sheet.Character{revision.Before, revision.After} {
			if c != nil {
				c.ID = memberID(t.Within, c.ID)
			}
		}
	}
	if step.Scored != nil {
		for i := range step.Scored.Finishes {
			racer := &step.Scored.Finishes[i].Racer
			racer.Character = memberID(t.Within, racer.Character)
			if local := t.lastingLocals().Named(racer.Name); local != nil && racer.Character == 0 {
				racer.Character = local.ID
			}
		}
	}
	step.Version = Version
	step.Game, err = json.Marshal(&g)
	return &step, err
}

// unpostedKeys are the notes about making and editing a character that were never
// posted. Earlier releases left them open for an NPC that was not hidden at the time.
var unpostedKeys = []words.Key{"character.creates", "character.adopts", "character.notes_changed", "character.marked"}

// markUnposted makes such a note a secret, unless it is about a character whom the viewer knows.
func (s Seen) markUnposted(e journal.Event) {
	note, ok := e.(*journal.Note)
	if !ok || note.Secrecy != "" || !slices.Contains(unpostedKeys, note.Says.Key) || len(note.Says.Args) < 2 {
		return
	}
	if name, _ := note.Says.Args[1].(string); s.Cast.Named(name) == nil {
		note.Secrecy = journal.Secret
	}
}
