package bot

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

var randomSeeds = flag.Int("random.seeds", 4, "how many campaigns TestRandomCampaigns plays")

// randomMoves are picked from at random, and so is each {this|that}. Most are refused at any one time.
var randomMoves = []string{
	"mia /{race|chase|combat} {|pace:gm|deadline:1h}", "mia /scene settings adrenaline:{setback|crash} attacks:true", "mia /scene {start|start|start|end|odds|status}",
	"mia press {Next round|Rematch|Refresh all|Replay}",
	"mia /scene start", "PLAYER /scene join", "PLAYER /scene join", "PLAYER /scene join {role:runner|with:NAME|faction:Reds|role:driver with:NAME}",
	"mia /scene npc name:{Boss|Goon|Cop} {|count:2|role:runner|with:NAME|mook:true health:2} style:{gm|steady|reckless}",
	"PLAYER /spend points:{0|2|5} {|raise:true|move:dash|move:ram}", "PLAYER /spend points:1", "mia /gm resolve", "mia /gm resolve", "mia /gm undo", "mia /gm undo",
	"PLAYER /attack target:NAME {|damage:9|weapon:knife}", "PLAYER /adrenaline call target:NAME", "PLAYER /adrenaline save spend:{0|3}", "PLAYER /scene {done|leave|away|back|brace|wheel|status}",
	"PLAYER /scene board with:NAME", "mia /scene {wheel|leave} character:NAME", "mia /gm hazard who:{all|NAME} {|stakes:crash|save:2d6kh1 vs 4|save:gm}", "mia /gm rule ruling:{veto|fail|pass} target:NAME",
	"mia /gm set character:NAME crashed:{true|false}", "mia /gm style character:NAME style:{gm|cautious}", "mia /character pool character:NAME ability:Health change:{-17|-4|9}", "mia /gm refresh",
	"mia /character {delete|refresh|edit hidden:true|edit mook:true|edit name:Zed|give user:han} character:NAME", "PLAYER /character create name:{Zed|Ace|Goon}", "PLAYER /character heal target:NAME spend:1",
	"mia /campaign settings pools:{carry|fresh}", "PLAYER /{campaign show|campaign standings|recap|table log|noir board|table list}", "mia /noir threat name:Thug {|hidden:true|count:2}",
	"mia /gm ask who:NAME {secret:true danger:2|against:Thug|ability:Driving}", "mia /noir board new_scene:true", "mia /character pool character:Zaleska ability:Health change:-1", "han /me forget",
}

// Whatever is done in a campaign, nothing faults, an unmet NPC stays unknown, and every export imports.
func TestRandomCampaigns(t *testing.T) {
	t.Parallel()
	choices := regexp.MustCompile(`\{[^}]*\}`)
	for seed := range *randomSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			d, random := scenario.NewDriver(t, start), rand.New(rand.NewPCG(uint64(seed), 0))
			pick := func(from ...string) string { return from[random.IntN(len(from))] }
			d.As("mia", "/campaign start")
			d.As("mia", "/character create name:Zaleska hidden:true")
			d.As("mia", "/character create name:Boss hidden:true abilities:Aberrance 12")
			for range 300 {
				d.Do("thread", pick("docks", "docks", "tunnel"), "table")
				move := choices.ReplaceAllStringFunc(pick(randomMoves...), func(set string) string { return pick(strings.Split(strings.Trim(set, "{}"), "|")...) })
				move = strings.NewReplacer("PLAYER", pick("dom", "letty", "han"), "NAME", pick("Dom", "Letty", "Han", "Boss", "Goon", "Cop 1")).Replace(move)
				person, command, _ := strings.Cut(move, " ")
				if label, pressed := strings.CutPrefix(command, "press "); pressed {
					if d.Try("as", person, "press", label) != nil {
						continue // No such button is in view.
					}
				} else {
					d.As(person, strings.Fields(command)...)
				}
				if d.Try("reply", `\[Confirm\]`) == nil {
					d.As(person, "press", "Confirm")
				}
				d.Do("advance", pick("1s", "1s", "20m"))
			}
			d.Do("!", "logged", "level=ERROR")
			for _, thread := range []string{"docks", "tunnel"} {
				for _, person := range []string{"dom", "mia"} {
					d.Do("thread", thread, "table")
					d.As(person, "/table export")
					d.Do("download", "table.json")
					d.Do("in", thread+"-by-"+person)
					d.As(person, "/table import file:table.json")
					d.Do("said", "restores")
				}
			}
			d.Do("!", "sees", "dom", "Zaleska")
			d.Do("in", "table")
			d.As("mia", "/campaign export")
			d.Do("download", "campaign.json")
			d.As("mia", "/campaign end")
			d.As("mia", "press", "Confirm")
			d.Do("in", "annex")
			d.As("mia", "/campaign import file:campaign.json")
			d.Do("private", "Restored")
		})
	}
}

func TestSecretAndOpenRollsVerifyInEveryExport(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	for _, step := range []string{
		"mia /character create name:Boss hidden:true", "mia /chase saves:d20+d4kh1<=9", "dom press Run", "letty press Run", "mia /scene npc name:Boss", "mia /scene npc name:Cop count:2", "mia press Start",
		"mia /gm hazard who:all", "mia /gm resolve", "dom /roll dice:4d6kh3-d100", "dom /roll dice:d20 to:gm", "mia /test ability:Driving spend:2 character:Boss",
		"mia /gm ask who:Dom danger:3 secret:true", "dom press Roll", "dom press Roll",
	} {
		person, action, _ := strings.Cut(step, " ")
		d.As(person, strings.Fields(action)...)
		d.Do("!", "reply", "🚫")
	}
	for _, person := range []string{"dom", "mia"} {
		var report strings.Builder
		file := d.As(person, "/table export").Messages[0].Files[0]
		if err := archive.Verify([][]byte{file.Data}, &report); err != nil || !strings.Contains(report.String(), "d100") {
			t.Errorf("%s's export: %v\n%s", person, err, &report)
		}
		if withheld := bytes.Contains(file.Data, []byte("withheld")); withheld != (person == "dom") {
			t.Errorf("%s's export has something withheld: %t", person, withheld)
		}
	}
}
