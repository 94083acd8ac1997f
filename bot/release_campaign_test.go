package bot

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// campaignEvening leaves a campaign with a table for each thing that the first
// evening lacks. It queues no dice, since its exports must verify, so each roll
// that matters is certain: at Difficulty 8, a spend of 7 succeeds and 0 fails.
const campaignEvening = `
	dom /character create name:Rex abilities:Driving 24, Shooting 12, Health 20 vehicle:Charger 4/2
	letty /character create name:Ortiz
	han /character create name:Seoul
	dom /me timezone zone:Berlin quiet_hours:23:00-8:00
	dom /me notify dm:true
	mia /campaign start name:Night League
	mia /campaign settings points:25 18 15
	mia /character create name:Orlok hidden:true abilities:Aberrance 17, Driving 31, Health 23 notes:fears mirrors
	mia /character create name:Renfield hidden:true notes:eats flies
	mia /track save name:Harbour length:12 difficulty:8 features:0: hairpin +1; 8: long straight -1

	in annex
	mia /campaign link campaign:Night League
	mia /table settings language:fr pace:gm

	private-thread hideout table
	add-bot
	mia /race name:Betrayal length:2 difficulty:8
	letty press Join
	han press Join
	mia press Start
	han /spend points:0
	letty /spend points:7 narration:we sell out Rex
	mia /campaign season name:Winter

	thread docks table
	mia /say text:Rain on the docks.
	mia /race name:Docks length:2 difficulty:8
	dom press Join
	han press Join
	mia press Start
	han /spend points:0
	dom /spend points:7 narration:through the fish market
	dom /say text:Told you.
	dom /campaign standings
	mia /gm refresh

	thread harbour table
	mia /race name:Grand Final track:Harbour adrenaline:setback deadline:24h attacks:true
	dom press Join
	letty press Join
	han press Join
	mia /scene npc name:Orlok style:gm
	mia press Start
	letty /scene brace spend:3
	han /scene away spend:1 for:3 days
	dom /spend points:8
	letty /spend points:0
	mia /spend points:2 character:Orlok
	mia /character pool ability:Aberrance change:-2 character:Orlok
	mia /test ability:Aberrance character:Orlok
	letty press Order
	letty press Brace
	dom /spend points:5 narration:kept since the release
	mia /table export
	download table.json race.json
	letty /table export
	download table.json race-withheld.json
	fault send 403
	dom /adrenaline call target:Ortiz hazard:oil

	thread highway table
	mia /chase name:Getaway lead:2 difficulty:8 pace:gm
	roman press Run
	tej press Run
	mia /scene npc name:Cop count:3 style:gm
	fault send 403 99
	mia press Start
	roman /spend points:0
	tej /spend points:7
	mia /spend points:7 character:Cop 1
	mia /spend points:0 character:Cop 2
	mia /spend points:0 character:Cop 3
	mia /table export
	download table.json chase.json
	fault clear

	thread tunnel table
	mia /chase name:Clean Away lead:9 difficulty:8
	brian press Run
	vince press Run
	mia /scene npc name:Cop count:2 style:gm
	mia press Start
	brian /spend points:7
	vince /spend points:7
	mia /gm resolve
	mia /race name:Again
	brian press Join
	mia press Add rival
	mia press Ace
	mia press Start
	mia /gm resolve
	mia /gm undo
	mia press Confirm
	mia /gm pause
	mia /table export
	download table.json paused.json

	thread desert table
	mia /combat name:Convoy
	gisele press Join
	leon /scene join with:Gisele
	rico /scene join with:Gisele
	vince /scene join with:Gisele
	mia /scene npc name:Goon count:2 health:3 mook:true vehicle:truck style:gm
	mia /scene npc name:Orlok style:gm
	mia press Start
	mia /gm hazard who:Gisele text:a sandstorm stakes:crash save:2d6+d4+9 vs 8
	vince /scene board with:Goon 2
	vince /adrenaline save spend:3
	leon /scene wheel
	rico /scene board with:Goon 1
	mia /table export
	download table.json combat.json

	advance 1m
	thread office table
	sam /noir create
	sam submit name=Malone trademarks=Boxer:hook
	mia /noir threat name:Thug tags:big, brass knuckles count:2
	mia /noir threat name:Fat Man tags:connected hidden:true
	mia /noir tag name:Dark
	mia /noir tracker name:The safe
	sam /check action:2 against:Thug 1 to:gm
	sam /notebook add name:a matchbook
	sam /roll dice:4d6kh3+1 for:luck
	sam /roll dice:d20+2 for:the combination to:gm
	mia /gm ask who:Malone ability:Sense Trouble difficulty:7 secret:true
	sam press Roll
	sam press 0
	mia /gm ask who:Malone against:Thug 2 danger:3 secret:true tracker:The safe
	sam press Roll
	sam press + Danger
	sam /noir initiative action:fight
	mia /noir initiative action:shoot character:Thug 1
	mia press Begin
	mia press Pass
	mia /gm screen
	mia press Nudge
	mia /noir board
	mia /table export
	download table.json case.json
	sam /table export
	download table.json case-withheld.json

	in table
	mia /campaign export
	download campaign.json
	mia /character export character:Orlok
	download orlok.json

	in elsewhere/garage
	mia /campaign import file:campaign.json

	in docks
	fault send 403 99
	han press Rematch
	han press Replay
	han /campaign standings
	han press Share
	fault clear
`

var (
	campaignTables = []string{"race.json", "race-withheld.json", "chase.json", "paused.json", "combat.json", "case.json", "case-withheld.json"}
	campaignFiles  = append([]string{"campaign.json", "orlok.json"}, campaignTables...)
)

// playLines runs a command of the scenario language from each line, with "as"
// left out and no quoting. With "old", someone presses a release's button.
func playLines(d *scenario.Driver, script string, old func(person, name string)) {
	for line := range strings.Lines(strings.TrimSpace(script)) {
		line = strings.TrimSpace(line)
		words := strings.Fields(line)
		switch verb, rest, _ := strings.Cut(line, " "); {
		case line == "":
		case verb == "!" && words[1] == "sees":
			d.Do(verb, words[1], words[2], strings.Join(words[3:], " "))
		case verb == "!" || verb == "dms":
			d.Do(verb, words[1], strings.Join(words[2:], " "))
		case strings.Contains(" private reply public said card picture painted ", " "+verb+" "):
			d.Do(verb, rest)
		case strings.Contains(" in thread private-thread add-bot download fault advance image delete-channel ", " "+verb+" "):
			d.Do(verb, words[1:]...)
		case words[1] == "old":
			old(verb, strings.Join(words[2:], " "))
		case words[1] == "submit":
			d.As(verb, words[1:]...)
		default:
			releaseAct(d, line)
		}
	}
}

// writeEvening plays a script, and keeps its database, its buttons and the files that it downloads.
func writeEvening(t *testing.T, dir, script string, downloads []string) {
	d := scenario.NewDriver(t, start)
	playLines(d, script, nil)
	d.Do("stop")
	name := func(m standin.Message, c standin.Component) string {
		return d.Discord().ChannelByID(m.ChannelID).Name + " " + cmp.Or(c.Label, c.Placeholder)
	}
	keepEvening(t, dir, d, shownButtons(t, d, name, "mia", "dom", "letty", "han", "sam"), downloads...)
}

func checkReleasedCampaign(t *testing.T, dir string) {
	d, buttons, press := openRelease(t, dir)
	playLines(d, `
		dom /campaign show
		private (?s)Night League.*Linked: .*Winter.*Points by place: 25, 18, 15.*Rex · @Dom · in .*Grand Final · round 2
		! private Renfield|Fat Man
		dom /me timezone
		private 23:00 to 08:00 \(Europe/Berlin\)
		dom /campaign standings
		private 1\. Rex · 25 points · 1 race, 1 win
		mia /campaign standings season:1
		private 1\. Ortiz · 25 points
		dom /campaign standings season:1
		! private Ortiz
		mia /character show character:Orlok
		private (?s)Driving 29/31.*Aberrance 15/17.*fears mirrors
		dom /character show character:Orlok
		private Driving \? · Health fine
		dom /track list
		private Harbour · Track 12 · Difficulty 8 · 0: hairpin \+1; 8: long straight −1
		in annex
		mia /table settings
		private the GM opens each round.*Français
		dom /character list
		private Ortiz

		thread docks table
		han /recap
		private (?s)Rain on the docks.*fish market.*Rex wins.*Told you
		said @Han asked for this rematch
		picture animated replay
		picture Standings of the season “Winter”
		han old docks Share
		said Rex · 25 points

		thread harbour table
		letty old harbour Order
		private (?s)Difficulty 8 \(\+1 hairpin\).*Brace ✓
		public (?s)On the road, round 2.*Rex calls a save on Ortiz: oil.*Ortiz saves with Driving: 🎲 \d \+ 3
		mia /gm undo
		mia press Confirm
		said undoes.*Ortiz
		mia /gm undo
		private Aberrance −2, from 17 to 15
		mia press Confirm
		said undoes something behind the GM's screen
		mia /gm hazard who:Ortiz
		public Ortiz saves with Driving: 🎲 \d \+ 3
		letty old harbour 0 · 0%
		mia /spend points:0 character:Orlok
		said (?s)Rex spends 5.*kept since the release.*Ortiz spends 0.*\(\+1 hairpin\).*Seoul \(away\) spends 1
		picture Orlok at 0 \(pool hidden\)
		dms dom round 3
		dom old harbour Narrate
		reply Narrat
		dom /table log
		! sees dom Aberrance −2|mirrors|Renfield

		thread highway table
		tej /character list
		said (?s)Roman \(runner\) spends 0.*is caught.*Cop 2 \(after Tej\)
		picture Roman is a runner, caught
		card (?s)After Tej: Cop 2 and Cop 3.*This round is over
		mia press Next round
		said Getaway · round 2

		thread desert table
		gisele /adrenaline save
		said Gisele saves on 2d6\+d4\+9
		rico /adrenaline save spend:3
		said Rico lands in the vehicle of Goon 1
		gisele old desert Wheel
		said Leon takes the wheel from Gisele
		mia /character show character:Goon 1
		private (?i)mook

		thread office table
		sam /noir board
		private (?s)Thug 1 · big, brass knuckles · Grit 2.*Dark.*The safe.*keeps secret, facing Thug 2
		! private Fat Man
		sam old office + Advantage
		private 2 Action(.|\n)*1 Danger
		sam press Roll
		said (?s)Against Thug 2.*GM's secret
		mia old office See
		private 0 = \d vs 7
		mia old office Pass the turn
		said Malone fights ✓
		sam /table log
		private the combination
		han /table log
		! private the combination|vs 7
		mia old office New scene
		mia /noir board
		private (?s)Fat Man.*matchbook
		! private Thug

		in harbour
		advance 3d
		advance 1m
		public Seoul is back
		mia /scene end
		in docks
		mia /gm undo
		mia press Confirm
		mia /gm undo
		mia press Confirm
		mia /gm undo
		mia press Confirm
		said Round 1 is open again
		dom /campaign standings
		private No race has been run

		in elsewhere/garage
		dom /recap scene:Docks
		private (?s)fish market.*Rex wins
	`, buttons.presser(t, press))
}

// presser turns the pressing of an id into that of a button by its name.
func (b releaseButtons) presser(t *testing.T, press func(person, id string)) func(person, name string) {
	return func(person, name string) {
		if b.Card[name] == "" {
			t.Fatalf("the release has no button %q", name)
		}
		press(person, b.Card[name])
	}
}

func checkReleasedCampaignExports(t *testing.T, dir string) {
	for _, name := range campaignTables {
		if err := Verify(io.Discard, filepath.Join(dir, name)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	d := scenario.NewDriver(t, start)
	releaseCopyAll(t, dir, d.Dir(), campaignFiles...)
	playLines(d, `
		mia /campaign import file:campaign.json
		private Restored Night League: 14 characters
		dom /campaign standings
		private (?s)Winter.*1\. Rex · 25 points
		dom /recap scene:Docks
		private (?s)Rain on the docks.*fish market.*Rex wins.*Told you
		dom /track list
		private 0: hairpin \+1
		mia /character show character:Renfield
		private eats flies
		dom /character list
		! private Renfield

		in race
		mia /table import file:race.json
		card (?s)Grand Final · round 2.*hairpin \+1.*Orlok .* \?.*Away: Seoul
		mia /character show character:Orlok
		private (?s)Aberrance 15/17.*fears mirrors
		dom /table log
		! private Aberrance −2
		in race-withheld
		letty /table import file:race-withheld.json
		said wasn't made by a GM
		letty /gm resolve
		said (?s)Round 2 · Grand Final.*Orlok

		in chase
		mia /table import file:chase.json
		card (?s)Roman the runner +🚨.*After Tej: Cop 2 and Cop 3.*This round is over
		in paused
		mia /table import file:paused.json
		card (?is)Again · round 1.*paused
		mia /table log
		private (?s)Brian.* escape.*Undone
		in combat
		mia /table import file:combat.json
		rico /adrenaline save spend:3
		said Rico lands in the vehicle of Goon 1

		in case
		mia /table import file:case.json
		private against 3 Danger dice, facing Thug 2
		card Thug 1 shoots ✓\n.*Malone fights 👈
		sam /noir board
		private (?s)Thug 1 · big, brass knuckles.*Dark.*The safe
		in case-withheld
		sam /table import file:case-withheld.json
		sam /table log
		private (?s)4d6kh3\+1.*Sense Trouble: 🎲 \d \+ 0 = \d vs \?

		in sheet
		mia /gm claim
		mia /character import file:orlok.json
		private (?s)Hidden.*Aberrance 15/17.*fears mirrors
	`, nil)
}
