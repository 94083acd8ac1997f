package archive

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// maxActor is the most bytes in an actor, whose notes are all searched for secrets.
const maxActor = 2 << 20

// actorBounds are wider than a sheet's, since an actor lists every ability of its game.
var actorBounds = typed.Bounds{Items: 500, Characters: 1 << 20}

// document is an actor of Foundry VTT, or one of its items. Fields is what its game system keeps.
type document[Fields any] struct {
	ID     string             `json:"_id"`
	Name   string             `json:"name"`
	Type   string             `json:"type"`
	System *Fields            `json:"system"`
	Data   *Fields            `json:"data"` // System, before Foundry 10
	Items  []document[Fields] `json:"items"`
}

func (d document[Fields]) fields() *Fields {
	switch {
	case d.System != nil:
		return d.System
	case d.Data != nil:
		return d.Data
	}
	return new(Fields)
}

// kind is the document's type, folded.
func (d document[Fields]) kind() string { return typed.Fold(d.Type) }

func isActor(text []byte) bool {
	var keys struct{ Type, Items json.RawMessage }
	return json.Unmarshal(text, &keys) == nil && keys.Type != nil && keys.Items != nil
}

// readActor tells an actor's game system by the types of its items, before any other key can be found fault with.
func (s *Sheets) readActor(text []byte) error {
	if len(text) > maxActor {
		return refusal.Limit.Say("sheets.actor_too_large", maxActor>>20)
	}
	if err := actorBounds.Check(text); err != nil {
		return explain(text, err)
	}
	type item struct{ Type string }
	var actor struct {
		Items []item
		Stats struct{ SystemID string } `json:"_stats"`
	}
	if err := json.Unmarshal(text, &actor); err != nil {
		return refusal.Unreadable.Say("sheets.not_gumshoe")
	}
	has := func(kind string) bool {
		return slices.ContainsFunc(actor.Items, func(i item) bool { return typed.Fold(i.Type) == kind })
	}
	// Other systems have edges and flaws too, so those count only if the file names no system.
	switch system := actor.Stats.SystemID; {
	case has(generalAbility):
		return s.readGumshoeActor(text)
	case has("trademark"), strings.HasPrefix(system, "neon-city-overdrive"), system == "" && (has("flaw") || has("tag")):
		return s.readNeonCityActor(text)
	}
	return refusal.Unreadable.Say("sheets.not_gumshoe")
}

// prose returns the open words of one of an actor's notes, and sets its secrets aside.
func (d *draft) prose(note json.RawMessage) string { return d.openHTML(noteSource(note)) }

// openHTML is open for Foundry's HTML, and returns plain text. It cuts twice, since
// some marks of a secret are in the HTML, and others show only in its text.
func (d *draft) openHTML(source string) string { return d.open(plainNote(d.open(source))) }

// noteSource returns the HTML of a note, which is a text or an object that has one.
func noteSource(note json.RawMessage) string {
	var rich struct{ Source, HTML string }
	if json.Unmarshal(note, &rich.Source) != nil && json.Unmarshal(note, &rich) != nil {
		return ""
	}
	if rich.Source == "" {
		return rich.HTML
	}
	return rich.Source
}

var (
	// link is a link to a document or a rule, such as @UUID[Actor.q7Lm2Xc9Rt4Vb8Na]{Marek}, or an inline
	// roll, such as [[/r 1d6]]{a die}. Its groups are the target, the dice and the label.
	link = regexp.MustCompile(`(?:[@&][A-Z]\w*\[([^\[\]]*)\]|\[\[(?:/\w+ )?(.*?)\]\]+)(?:\{([^{}]*)\})?`)
	// documentID is in a target that means nothing outside Foundry. Older links give a name.
	documentID = regexp.MustCompile(`\b[A-Za-z0-9]{16}\b|^\w*\.\S`)
)

// plainNote returns a note's words without its HTML, and with each link as its label.
func plainNote(source string) string {
	return link.ReplaceAllStringFunc(typed.HTMLText(source), func(found string) string {
		m := link.FindStringSubmatch(found)
		switch target, dice, label := m[1], m[2], m[3]; {
		case label != "":
			return label
		case documentID.MatchString(target):
			return "…"
		default:
			return target + dice
		}
	})
}
