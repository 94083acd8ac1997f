package archive

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/rules/fury"
)

// actorBounds are wider than a sheet's, since an actor lists every ability of its game.
var actorBounds = typed.Bounds{Items: 500, Characters: 1 << 20}

// generalAbility is an item's type, folded.
const generalAbility = "generalability"

// document is an actor of Foundry VTT's GUMSHOE system, or one of its items.
type document struct {
	Name   string     `json:"name"`
	Type   string     `json:"type"`
	System *fields    `json:"system"`
	Data   *fields    `json:"data"` // System, before Foundry 10
	Items  []document `json:"items"`
}

type fields struct {
	Rating      number             `json:"rating"`
	Pool        *number            `json:"pool"`
	Damage      *number            `json:"damage"`
	Stats       map[string]*number `json:"stats"`
	Notes       json.RawMessage    `json:"notes"`
	GMNotes     json.RawMessage    `json:"gmNotes"`
	LongNotes   []json.RawMessage  `json:"longNotes"`
	ShortNotes  []json.RawMessage  `json:"shortNotes"`
	HiddenNotes []json.RawMessage  `json:"hiddenShortNotes"`
}

func (d document) fields() *fields { return cmp.Or(d.System, d.Data, &fields{}) }

func isActor(text []byte) bool {
	var keys struct{ Type, Items, System, Data json.RawMessage }
	return json.Unmarshal(text, &keys) == nil && keys.Type != nil && keys.Items != nil && (keys.System != nil || keys.Data != nil)
}

func (s *Sheets) readActor(text []byte) error {
	if err := actorBounds.Check(text); err != nil {
		return explain(text, err)
	}
	// Another system's actor is named for what it is, before its keys are found fault with.
	var kinds struct{ Items []struct{ Type string } }
	if json.Unmarshal(text, &kinds) != nil || !slices.ContainsFunc(kinds.Items, func(item struct{ Type string }) bool { return typed.Fold(item.Type) == generalAbility }) {
		return refusal.Unreadable.Say("sheets.not_gumshoe")
	}
	var actor document
	if err := explain(text, json.Unmarshal(text, &actor)); err != nil {
		return err
	}
	d, about := newDraft(actor.Name, strings.EqualFold(actor.Type, "npc")), actor.fields()
	for _, stat := range slices.Sorted(maps.Keys(about.Stats)) {
		if n := about.Stats[stat]; n != nil && *n != 0 {
			d.note(spaced(stat) + " " + n.String())
		}
	}
	for _, item := range actor.Items {
		d.readItem(item)
	}
	for _, note := range slices.Concat(about.ShortNotes, []json.RawMessage{about.Notes}, about.LongNotes) {
		// Some marks are in the HTML, and others show only in its text.
		d.Notes += " " + d.open(typed.HTMLText(d.open(noteSource(note))))
	}
	for _, note := range append(about.HiddenNotes, about.GMNotes) {
		if text := strings.TrimSpace(typed.HTMLText(noteSource(note))); text != "" {
			d.secrets = append(d.secrets, text)
		}
	}
	return s.add(d)
}

func (d *draft) readItem(item document) {
	f := item.fields()
	score := typed.Score{Rating: int(f.Rating), Pool: int(*cmp.Or(f.Pool, &f.Rating))}
	kind := typed.Fold(item.Type)
	switch ability := strings.HasSuffix(kind, "ability"); {
	case ability && score == typed.Score{}:
		// An actor has every ability, most at 0. A player keeps the free ratings.
		if d.NPC && fury.Ability(item.Name).Free() > 0 {
			d.rate(item.Name, score)
		}
	case kind == generalAbility:
		d.rate(item.Name, score)
	case ability:
		d.note(item.Name + " " + score.String())
	case f.Damage != nil:
		d.note(item.Name + " (" + f.Damage.String() + ")")
	default:
		d.note(item.Name)
	}
}

var capital = regexp.MustCompile(`\p{Lu}`)

// noteSource returns the HTML of a note, which is a text or an object that has one.
func noteSource(note json.RawMessage) string {
	var rich struct{ Source string }
	if json.Unmarshal(note, &rich.Source) != nil && json.Unmarshal(note, &rich) != nil {
		return ""
	}
	return rich.Source
}

// spaced turns "hitThreshold" into "Hit Threshold".
func spaced(key string) string {
	if key == strings.ToUpper(key) {
		return key
	}
	letters := []rune(capital.ReplaceAllString(key, " $0"))
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}
