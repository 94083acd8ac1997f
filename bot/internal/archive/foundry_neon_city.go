package archive

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// neonCityFields are those of an actor or an item in Foundry's Neon City Overdrive
// system, whose rules Hard City shares. Its stunt points are Moxie, and its hits Grit.
type neonCityFields struct {
	Biography json.RawMessage `json:"biography"`
	Drive     struct {
		Description json.RawMessage `json:"description"`
	} `json:"drive"`
	StuntPoints gauge `json:"stuntpoints"`
	Hits        gauge `json:"hits"`
	Conditions  map[string]struct {
		Name   string `json:"name"`
		Active bool   `json:"active"`
	} `json:"conditions"`

	// An edge names its trademark, or a trademark its edges.
	TrademarkID string   `json:"trademarkid"`
	EdgeIDs     []string `json:"edgeIds"`
}

type gauge struct {
	Value *int `json:"value"`
	Max   *int `json:"max"`
}

type neonCityDocument = document[neonCityFields]

// readNeonCityActor makes a detective, or a threat of an NPC that has tags and no trademark.
func (s *Sheets) readNeonCityActor(text []byte) error {
	var actor neonCityDocument
	if err := explain(text, unmarshal(text, &actor)); err != nil {
		return err
	}
	d := newDraft(actor.Name, actor.kind() == "npc")
	d.Noir = true
	trademarks := slices.DeleteFunc(slices.Clone(actor.Items), func(item neonCityDocument) bool { return item.kind() != "trademark" })
	for _, trademark := range trademarks {
		d.Trademarks = append(d.Trademarks, sheet.Trademark{Name: d.open(trademark.Name)})
	}
	d.Threat = d.NPC && len(trademarks) == 0
	for _, item := range actor.Items {
		d.readNeonCityItem(item, trademarks)
	}

	about := actor.fields()
	if about.StuntPoints.Value != nil {
		d.Moxie = *about.StuntPoints.Value
	}
	if about.StuntPoints.Max != nil {
		d.FullMoxie = about.StuntPoints.Max
	}
	if about.Hits.Max != nil {
		d.Grit = *about.Hits.Max
	}
	for _, key := range slices.Sorted(maps.Keys(about.Conditions)) {
		if condition := about.Conditions[key]; condition.Active && condition.Name != "" {
			d.Conditions = append(d.Conditions, condition.Name)
		}
	}
	d.Notes = d.prose(about.Drive.Description) + " " + d.prose(about.Biography)
	return s.add(d)
}

// readNeonCityItem puts an item on the sheet, whose trademarks are those given, in order.
func (d *draft) readNeonCityItem(item neonCityDocument, trademarks []neonCityDocument) {
	if item.kind() == "trademark" {
		return
	}
	name := d.openHTML(item.Name)
	under := slices.IndexFunc(trademarks, func(t neonCityDocument) bool {
		return t.ID != "" && t.ID == item.fields().TrademarkID || slices.Contains(t.fields().EdgeIDs, item.ID)
	})
	switch kind := item.kind(); {
	case name == "":
	case kind == "edge" && under >= 0:
		d.Trademarks[under].Edges = append(d.Trademarks[under].Edges, name)
	case kind == "flaw" && !d.Threat && len(d.Flaws) < sheet.MaxFlaws:
		d.Flaws = append(d.Flaws, name)
	case kind == "tag" && d.Threat:
		d.Tags = append(d.Tags, name)
	default:
		d.note(name)
	}
}
