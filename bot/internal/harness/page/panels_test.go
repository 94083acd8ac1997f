package page_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// garage is the page's second channel, where nothing has been played.
type garage struct {
	site
	id string
}

func inGarage(t *testing.T) garage {
	s := try(t)
	return garage{s, s.look("mia", "").Places[1].ID}
}

// tap waits for a private message with a button or a menu entry that has this label, and uses the newest.
func (s garage) tap(person, label string) {
	s.t.Helper()
	var input string
	s.untilIn(person, s.id, func(v view) bool {
		for _, m := range v.Channel {
			for _, c := range (standin.Message{Rows: m.Rows}).Controls() {
				use := fmt.Sprintf(`{"kind":"use","in":%q,"message":%q,"control":%q`, s.id, m.ID, c.CustomID)
				if m.Private && c.Label == label {
					input = use + "}"
				}
				for _, o := range c.Options {
					if m.Private && o.Label == label {
						input = use + fmt.Sprintf(`,"values":[%q]}`, o.Value)
					}
				}
			}
		}
		return input != ""
	})
	s.act(person, input)
}

// tapAndFill opens a form from a panel, and submits it with some fields changed.
func (s garage) tapAndFill(person, label string, fields map[string]string) {
	s.t.Helper()
	s.tap(person, label)
	input, err := json.Marshal(map[string]any{"kind": "submit", "in": s.id, "fields": fields})
	if err != nil {
		s.t.Fatal(err)
	}
	s.act(person, string(input))
}

// posted waits for a public message that holds some text.
func (s garage) posted(text string) {
	s.t.Helper()
	s.untilIn("dom", s.id, func(v view) bool {
		return slices.ContainsFunc(v.Channel, func(m shown) bool {
			return !m.Private && strings.Contains(strings.ReplaceAll(m.Content, "**", ""), text)
		})
	})
}

func TestAHardCityEveningIsPlayedFromTheTwoPanels(t *testing.T) {
	s := inGarage(t)
	s.slash("mia", s.id, "/gm screen")
	s.tap("mia", "Claim")
	s.slash("dom", s.id, "/help")
	s.tapAndFill("dom", "New detective", map[string]string{"name": "Sam", "trademarks": "Boxer: left hook"})
	s.tapAndFill("mia", "Narrate", map[string]string{"text": "Rain on the docks."})
	s.posted("Rain on the docks.")
	s.tapAndFill("mia", "Add an opponent", map[string]string{"name": "Thug", "tags": "big"})
	s.tapAndFill("mia", "Hand the turn", map[string]string{"for": "what do you do"})
	s.tapAndFill("dom", "Say", map[string]string{"text": "I try the door."})
	s.posted("I try the door.")
	s.tapAndFill("mia", "Ask", map[string]string{"who": "Sam", "against": "Thug"})
	s.tap("dom", "Update")
	s.tap("dom", "Roll")
	s.tap("dom", "Boxer")
	s.tap("dom", "Roll")
	s.posted("Sam makes a check")
	s.tap("dom", "Conditions")
	s.tap("dom", "Shaken")
	s.posted("Sam is now Shaken")
	s.tap("mia", "Thug")
	s.tap("mia", "Injuries")
	s.tapAndFill("mia", "Take an injury", map[string]string{"description": "broken jaw"})
	s.posted("Thug takes a light injury: broken jaw")
	s.tap("mia", "GM's screen")
	s.tap("mia", "Board")
	s.tap("mia", "New scene")
	s.posted("A new scene")
}

func TestAConvoyIsRunFromTheScreen(t *testing.T) {
	s := inGarage(t)
	s.slash("mia", s.id, "/gm screen")
	s.tap("mia", "Claim")
	s.tap("mia", "Open a scene")
	s.tap("mia", "Combat")
	s.press("dom", s.id, "Join")
	s.tapAndFill("mia", "Add an opponent", map[string]string{"name": "Biker", "skill": "1", "vehicle": "motorcycle", "count": "2"})
	s.tap("mia", "Start")
	s.posted("Combat · round 1")
	s.tapAndFill("mia", "Hazard", map[string]string{"who": "Dom", "text": "a sandstorm", "stakes": "setback"})
	s.posted("a sandstorm")
	s.tap("mia", "Pause")
	s.tap("mia", "Resume")
	s.tap("mia", "Reveal now")
	s.posted("Mia resolves round 1")
	s.tap("mia", "Undo")
	s.tap("mia", "Confirm")
	s.tap("mia", "More…")
	s.tap("mia", "End the scene")
	s.posted("with no winner")
}
