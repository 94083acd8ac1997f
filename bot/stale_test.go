package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

// Mia is GM and plays, so nothing but a control's age can refuse her.
func TestControlsDoNotOutliveTheirLobbyOrRound(t *testing.T) {
	t.Parallel()
	const call = "mia /adrenaline call character:Dom target:Mia"
	for name, c := range map[string]struct {
		steps []string
		next  string
		verbs string // those that the steps must have shown
	}{
		"a lobby": {
			steps: []string{"mia /race", "mia /scene join", "dom /scene join", "mia press Settings"},
			next:  "/scene start", verbs: "join ride leave rival refresh start settings amend",
		},
		"a race": {
			steps: []string{"mia /race adrenaline:setback attacks:true", "mia /scene join", "dom /scene join", "han /scene join", "mia /scene start",
				"mia /gm set difficulty:6", "mia press Call", "mia choose target Dom", "mia press Order", "mia press Ram", "mia press Attack",
				call, "mia press Save", "mia press Rule"},
			next: "/gm resolve", verbs: "order toggle aim seal more narrate nudge call hazard portray attack save answer rule lower",
		},
		"a combat": {
			steps: []string{"mia /combat", "mia /scene join faction:Reds", "dom /scene join faction:Blues",
				"mia /character pool ability:Driving change:-20", "mia /scene start", "mia press Push", "mia press Attack"},
			next: "/gm resolve", verbs: "done push shoot",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := scenario.NewDriver(t, func(s scenario.Setup) (scenario.Bot, error) {
				// Everyone rolls doubles, and so has calls to make.
				s.NextDie = func(sides int) (int, bool) { return min(4, sides), true }
				return start(s)
			})
			for _, step := range c.steps {
				person, action, _ := strings.Cut(step, " ")
				d.As(person, strings.Fields(action)...)
			}
			shown := d.Discord().User("mia").Shown()
			d.As("mia", c.next)
			tried, verbs := map[string]bool{}, []string{}
			for _, entry := range shown {
				for _, control := range entry.Message.Controls() {
					id, err := button.Parse(control.CustomID)
					if err != nil {
						t.Fatal(err)
					}
					kind := fmt.Sprint(id.Verb, id.Word, id.Flag, control.Type)
					if id.Epoch == 0 || control.Disabled || tried[kind] {
						continue
					}
					tried[kind], verbs = true, append(verbs, string(id.Verb))
					var values []string
					if len(control.Options) > 0 {
						values = []string{control.Options[0].Value}
					}
					if reply := d.Use("mia", entry.Message, control.CustomID, values...); reply.Form != nil {
						d.As("mia", "submit", "points=1")
					}
					if err := d.Try("refused", "That button is from an earlier"); err != nil {
						t.Errorf("%s: %v", id.Verb, err)
					}
					d.Do("advance", "1s")
				}
			}
			for verb := range strings.FieldsSeq(c.verbs) {
				if !slices.Contains(verbs, verb) {
					t.Errorf("no %s control was tried", verb)
				}
			}
		})
	}
}
