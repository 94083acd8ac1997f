package bot

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

// storyEvening leaves what format 3 was the first to store: a notebook, counters, a prize,
// a portrait, posts, a turn, a consequence, a brawl, a digest and a table whose place is gone.
const storyEvening = `
	image face.png 64x64 ff0000
	mia /campaign start name:Port Sable
	dom /character create name:Rex portrait:face.png
	letty /character create name:Ortiz
	dom /me notify digest:true
	mia /character create name:Orlok hidden:true
	mia /notebook add name:Ratchet floor:1 secret:false case:The Toll
	mia /notebook add name:Madame Vesna text:She keeps the ledger. floor:2 case:The Toll
	mia /notebook add name:High beams kind:weakness about:Orlok
	mia /counter name:Heat set:2 max:5
	mia /counter name:Alarm set:1 secret:true
	mia /counter name:Cash set:200 character:Rex
	mia /gm award points:2

	thread bar table
	mia /say text:What will it be? as:Old Joe
	dom /say text:Water.
	mia /turn to:Rex, Ortiz for:the barman waits deadline:3d
	letty /say text:Nothing for me.
	mia /gm screen
	mia /table export
	download table.json turn.json

	thread vault table
	mia /brawl name:The vault
	han press Join
	mia /scene npc name:Guard style:gm
	mia press Start
	mia /table export
	download table.json brawl.json

	thread office table
	sam /noir create
	sam submit name=Malone
	sam /check action:1 danger:20 for:the window
	sam /roll dice:2#3d6!+4dF
	sam /character show

	thread cellar table
	tej /say text:Is anyone here?
	delete-channel

	thread docks table
	mia /race name:Docks length:2 difficulty:8 prize:Madame Vesna
	dom press Join
	letty press Join
	mia press Start
	dom /spend points:7 narration:kept since the release

	in table
	mia /notebook show name:High beams
	mia /campaign export
	download campaign.json
`

var (
	storyTables = []string{"turn.json", "brawl.json"}
	storyFiles  = append([]string{"campaign.json"}, storyTables...)
)

func checkReleasedStory(t *testing.T, dir string) {
	d, buttons, press := openRelease(t, dir)
	playLines(d, `
		dom /notebook show
		private Floor 1: Ratchet
		dom /counter
		private (?s)Heat 2/5.*Cash 200
		! sees dom Vesna|High beams|Alarm|Orlok
		dom /character show
		painted ff0000
		dom /me notify
		private digest is on
		mia old table Reveal
		said High beams

		thread bar table
		dom /table list
		private a turn · waiting for you
		dom old bar Done
		mia old bar Update
		private (?s)Waiting on you.*the barman waits
		dom /recap
		private (?s)Old Joe.*What will it be.*Rex.*Water

		thread vault table
		han /attack target:Guard
		public Han.*Guard

		thread office table
		sam old office Moxie
		private Malone

		thread docks table
		letty old docks Order
		letty press 0
		said (?s)Rex spends 7.*kept since the release
		said (?s)Rex wins the secret.*She keeps the ledger
	`, buttons.presser(t, press))
}

func checkReleasedStoryExports(t *testing.T, dir string) {
	for _, name := range storyTables {
		if err := Verify(io.Discard, filepath.Join(dir, name)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	d := scenario.NewDriver(t, start)
	releaseCopyAll(t, dir, d.Dir(), storyFiles...)
	playLines(d, `
		mia /campaign import file:campaign.json
		mia /notebook show
		private (?s)Madame Vesna.*High beams
		mia /counter
		private (?s)Heat 2/5.*Alarm 1.*Cash 200
		dom /character show
		painted ff0000
		dom /notebook show
		! sees dom Vesna|High beams|Alarm|Orlok

		in turn
		mia /table import file:turn.json
		dom /table list
		private a turn · waiting for you
		dom /table log
		private (?s)Old Joe.*What will it be

		in brawl
		mia /table import file:brawl.json
		card (?s)The vault · round 1.*Guard
	`, nil)
}
