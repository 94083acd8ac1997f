package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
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
	c.Book, c.Clues = notebook.FromClues(c.Clues), nil
}

// Upgrade decodes a table that an earlier release stored, and its undo steps, and
// brings them to this format. The campaign is the one that it was in, upgraded
// already, or nil if that has ended.
func Upgrade(doc []byte, storedSteps [][]byte, c *campaign.Campaign) (*Table, []*Step, error) {
	t, err := Decode(doc)
	if err != nil {
		return nil, nil, err
	}
	open, _, _ := bytes.Cut(doc, []byte("\n"))
	steps, err := decodeSteps(storedSteps)
	if err != nil {
		return nil, nil, err
	}
	if err := t.upgradeClues(open, steps); err != nil {
		return nil, nil, err
	}
	if c == nil || c.ID != t.Within {
		t.Within = campaign.ID{} // Its copies are now its own.
		return t, steps, nil
	}
	t.campaign, t.GMs, t.Greeted = c, nil, c.ID
	ids, err := t.dropCopies(&t.Game, open)
	if err != nil {
		return nil, nil, err
	}
	t.renumber(ids)
	for _, id := range slices.Sorted(maps.Values(ids)) {
		t.markPlayed(id)
	}
	for _, id := range slices.Sorted(maps.Keys(t.secrets.Orders)) {
		t.countActor(t.secrets.Orders[id].By)
	}
	t.dropAbsent()
	t.findCast()
	c.CreditByName(t.lastingLocals())

	for _, step := range steps {
		if err := t.upgradeStep(step); err != nil {
			return nil, nil, err
		}
	}
	return t, steps, t.list()
}

var errDamagedStep = errors.New("a stored undo step is not valid JSON")

func decodeSteps(stored [][]byte) ([]*Step, error) {
	steps := make([]*Step, len(stored))
	for i := range stored {
		steps[i] = new(Step)
		if json.Unmarshal(stored[i], steps[i]) != nil {
			return nil, errDamagedStep
		}
	}
	return steps, nil
}

// upgradeClues makes open entries of the clues that a table stored. Each of its
// steps, oldest first, held the list as it was before, and now holds the difference.
func (t *Table) upgradeClues(stored []byte, steps []*Step) (err error) {
	t.Book, err = storedClues(stored)
	if err != nil {
		return err
	}
	after := t.Book
	for _, step := range slices.Backward(steps) {
		before, err := storedClues(step.Game)
		if err != nil {
			return err
		}
		step.Own, after = after.Since(before), before
	}
	return nil
}

func storedClues(game []byte) (notebook.Book, error) {
	var old struct {
		Clues []string `json:"clues"`
	}
	if json.Unmarshal(game, &old) != nil {
		return notebook.Book{}, errors.New("the stored clues are not valid JSON")
	}
	return notebook.FromClues(old.Clues), nil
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

func (t *Table) upgradeStep(step *Step) error {
	var g Game
	if json.Unmarshal(step.Game, &g) != nil || slices.Contains(g.Locals, nil) {
		return errDamagedStep
	}
	ids, err := t.dropCopies(&g, step.Game)
	if err != nil {
		return err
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
	return err
}
