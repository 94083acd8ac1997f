package program_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// TestAnUpgradeInMidRace kills an earlier release at its worst moment, and has
// this version carry on from its file, on the same Discord. Run it for each release:
//
//	JEHU_OLD_BINARY=/path/to/old/jehu go test -count 1 -run Upgrade ./bot/internal/harness/program
func TestAnUpgradeInMidRace(t *testing.T) {
	r, bot := startOldRelease(t)
	races := program.NewRaces(r.Discord, 3, 3)
	midRace, held, taken := races[0], races[1], races[2]
	r.ok(program.Open(r.ctx, held, taken))
	buttons := r.leaveInMidRace(bot, midRace)

	// Discord never gets the posts of two tables. It takes the third's reveal, and the bot dies before it hears so.
	for _, race := range []*program.Race{midRace, held} {
		r.Discord.Inject(standin.Fault{Route: standin.Send, Kind: standin.Hang, Channel: race.Channel, Times: 100})
	}
	r.press(midRace.GM, "Nudge")
	r.sealAll(held)
	r.Discord.SetHook(func(request standin.Request) (cut bool) {
		cut = request.Route == standin.Send && request.Status/100 == 2
		if cut {
			bot.Kill()
		}
		return cut
	})
	for seat, racer := range taken.Racers[1:] {
		r.spend(racer, seat+2)
	}
	must(taken.Racers[0].Slash("/spend points:1"))
	r.await("the reveal that kills the bot", func() bool { return len(taken.Reveals(1)) > 0 })
	bot.Wait()
	r.Discord.SetHook(nil)
	r.Discord.ClearFaults()
	r.posts(midRace, 0, nudge)
	r.posts(held, 0, "## Round 1")
	r.posts(taken, 0, "### .*round 2")

	bot = r.start()
	r.ok(bot.Drain(r.ctx))
	r.posts(midRace, 1, nudge)
	for _, race := range []*program.Race{held, taken} {
		reveal := r.posts(race, 1, "## Round 1")[0]
		r.match(reveal.Content, `a\*\* spends 1`, `b\*\* spends 2`, `c\*\* spends 3`)
		if len(reveal.Files) != 1 {
			t.Errorf("the reveal in %s has %d files, want its picture", race.Channel.Name, len(reveal.Files))
		}
		r.posts(race, 1, "### .*round 2")
		r.closed(race, 1)
	}
	r.finishByOldButtons(bot, midRace, buttons)
	r.undoAnOldReveal(bot, held)
	for _, race := range races {
		r.verify(race)
	}
	r.match(bot.Output(), "!level=(WARN|ERROR)")
}

func startOldRelease(t *testing.T) (rig, *program.Process) {
	binary := os.Getenv("JEHU_OLD_BINARY")
	if binary == "" {
		t.Skip("JEHU_OLD_BINARY is not the absolute path of an earlier release")
	}
	r := newRig(t, standin.Config{})
	old := r.with()
	old.Binary = binary
	return r, old.start()
}

// TestAnUpgradeInACampaign leaves a thread's race with orders sealed, one of them for a
// hidden NPC, while another NPC is still unmet.
func TestAnUpgradeInACampaign(t *testing.T) {
	r, bot := startOldRelease(t)
	if !slices.ContainsFunc(r.Discord.Commands(), func(c standin.Command) bool { return c.Name == "campaign" }) {
		t.Skip("that release has no campaigns")
	}
	race := program.NewRaces(r.Discord, 1, 2)[0]
	home := program.Gather(r.Discord, "league", []*program.Race{race})
	first, second := race.Racers[0], race.Racers[1]
	r.accepted(home.Slash("/campaign start"))
	r.accepted(home.Slash("/character create name:Orlok hidden:true abilities:Driving 37, Aberrance 12 notes:fears garlic"))
	r.accepted(home.Slash("/character create name:Zaleska hidden:true"))
	r.accepted(race.GM.Slash("/race length:4"))
	r.press(first, "Join")
	r.press(second, "Join")
	r.accepted(race.GM.Slash("/scene npc name:Orlok style:gm"))
	r.press(race.GM, "Start")
	r.accepted(race.GM.Slash("/gm set character:Racer0a position:3"))
	r.match(r.spend(first, 9), "Sealed")
	r.accepted(race.GM.Slash("/spend points:2 character:Orlok"))
	r.ok(bot.Drain(r.ctx))
	card := r.posts(race, 1, "### .*round 1")[0]
	bot.Kill()
	bot.Wait()

	bot = r.start()
	r.match(r.answer(second.Slash("/character show character:Orlok")), "Orlok", `!Driving\D*37`, "!Aberrance", "!garlic")
	r.match(r.answer(second.Slash("/character list")), "Racer0a", "Orlok", "!Zaleska")
	r.tap(second, r.tap(second, card, "Order"), "0")
	r.ok(bot.Drain(r.ctx))
	r.match(r.posts(race, 1, "## Round 1")[0].Content, `Racer0a\*\* spends 9.*\n> `+secret, `Orlok\*\* spends 2`, `Racer0b\*\* spends 0`)
	r.posts(race, 1, "🏆")
	r.posts(race, 0, "Zaleska|garlic")

	// The home has the same sheets, with what the thread's race spent.
	r.match(r.answer(home.Slash("/character show character:Orlok")), `Driving\D*35\D+37`, "garlic")
	r.match(r.answer(home.Slash("/character show character:Racer0a")), `Driving\D*11\D+20`)
	r.match(r.answer(home.Slash("/character list")), "Zaleska")
	r.match(r.answer(home.Slash("/campaign standings")), `1\.\W*Racer0a.*1 race, 1 win`)
	r.verify(race)
	r.match(bot.Output(), "!level=(WARN|ERROR)")
}

// nudge marks the post of a Nudge.
const nudge = "👋"

// oldButtons are messages as the earlier release showed them.
type oldButtons struct {
	firstCard, card, orderPanel, savePanel, undoQuestion standin.Message
}

// leaveInMidRace stops in what will be the last round. Two racers have sealed, and the third has a save to make.
func (r rig) leaveInMidRace(bot *program.Process, race *program.Race) (buttons oldButtons) {
	leader, saver, tapper := race.Racers[0], race.Racers[1], race.Racers[2]
	// This driver rolls 8 adrenaline dice, which always hold a double.
	r.accepted(leader.Slash("/character create name:Dom abilities:Driving 24, Shooting 12, Health 20 vehicle:Charger 4/2"))
	r.accepted(race.GM.Slash("/race length:4 adrenaline:setback deadline:24h"))
	for _, racer := range race.Racers {
		r.press(racer, "Join")
	}
	r.press(race.GM, "Start")
	r.ok(bot.Drain(r.ctx))
	buttons.firstCard = r.posts(race, 1, "### .*round 1")[0]
	r.sealAll(race)
	r.ok(bot.Drain(r.ctx))

	r.accepted(race.GM.Slash("/gm set character:Dom position:3"))
	r.accepted(leader.Slash("/adrenaline call target:Racer0b hazard:oil"))
	r.accepted(leader.Slash("/spend points:5 raise:true narration:" + secret))
	r.accepted(tapper.Press("Order"))
	r.accepted(tapper.Press("4"))
	r.accepted(race.GM.Slash("/gm set difficulty:9"))
	r.ok(bot.Drain(r.ctx))
	buttons.card = r.posts(race, 1, `(?s)### .*round 2.*Difficulty \*\*9.*Must save`)[0]
	buttons.undoQuestion = r.accepted(race.GM.Slash("/gm undo"))
	buttons.orderPanel = r.accepted(saver.Press("Order"))
	buttons.savePanel = r.tap(saver, buttons.card, "Save")
	return buttons
}

func (r rig) finishByOldButtons(bot *program.Process, race *program.Race, buttons oldButtons) {
	saver := race.Racers[1]
	r.match(r.answer(r.use(saver, buttons.firstCard, "Order")), "earlier round")
	r.match(r.tap(race.Racers[0], buttons.card, "Order").Content, "Sealed.*spend 5", secret)
	r.tap(race.GM, buttons.undoQuestion, "Confirm")
	r.tap(saver, buttons.savePanel, "3")
	r.ok(bot.Drain(r.ctx))
	r.posts(race, 1, "undoes.*Difficulty from 4 to 9")
	r.posts(race, 1, `Racer0b\*\* saves with Driving: 🎲 \d \+ 3`)
	card := r.posts(race, 1, "### .*round 2")[0]
	r.match(card.ID, buttons.card.ID)
	r.match(card.Content, `Difficulty \*\*4`, "Sealed: Dom and Racer0c", "!Must save")
	r.match(r.posts(race, 1, secret)[0].Content, "## Round 1")
	r.posts(race, 0, "spends? 5")

	r.tap(saver, buttons.orderPanel, "2")
	r.ok(bot.Drain(r.ctx))
	r.match(r.posts(race, 1, "## Round 2")[0].Content, `Dom\*\* spends 5 and raises.*\n> `+secret, `Racer0b\*\* spends 2:`, `Racer0c\*\* spends 4:`)
	r.posts(race, 1, "🏆")
	r.match(r.closed(race, 2).ID, buttons.card.ID)
}

// undoAnOldReveal takes back a round that the earlier release resolved, and plays it again.
func (r rig) undoAnOldReveal(bot *program.Process, race *program.Race) {
	r.tap(race.GM, r.accepted(race.GM.Slash("/gm undo")), "Confirm")
	r.ok(bot.Drain(r.ctx))
	r.posts(race, 1, "Round 1 is open again")
	r.posts(race, 1, `(?s)### .*round 1.*( 0 +20\n.*){3}`)
	r.sealAll(race)
	r.ok(bot.Drain(r.ctx))
	r.posts(race, 2, "## Round 1")
}

// sealAll has the racers spend 1, 2 and so on.
func (r rig) sealAll(race *program.Race) {
	r.t.Helper()
	for seat, racer := range race.Racers {
		r.match(r.spend(racer, seat+1), "Sealed")
	}
}

// accepted returns the first message of an answer that is no refusal.
func (r rig) accepted(action *standin.Action, err error) standin.Message {
	r.t.Helper()
	r.match(r.answer(action, err), "!🚫")
	return action.Reply().Messages[0]
}

// use presses a button of a message as it once was.
func (r rig) use(person standin.Client, m standin.Message, label string) (*standin.Action, error) {
	_, button, found := standin.FindButton([]standin.Message{m}, label)
	if !found {
		return nil, fmt.Errorf("no button is labelled %s under:\n%s", label, m.Content)
	}
	return person.Use(m, button.CustomID)
}

func (r rig) tap(person standin.Client, m standin.Message, label string) standin.Message {
	r.t.Helper()
	return r.accepted(r.use(person, m, label))
}

// posts returns the channel's messages that match a pattern, and fails unless there are so many.
func (r rig) posts(race *program.Race, want int, pattern string) []standin.Message {
	r.t.Helper()
	all, re := race.Channel.Messages(), regexp.MustCompile(pattern)
	found := slices.DeleteFunc(slices.Clone(all), func(m standin.Message) bool { return !re.MatchString(m.Content) })
	if len(found) != want {
		for _, m := range all {
			r.t.Log(m.Content)
		}
		r.t.Fatalf("%d messages in %s match %q, want %d", len(found), race.Channel.Name, pattern, want)
	}
	return found
}

// closed returns a round's card, which must be closed and have no buttons.
func (r rig) closed(race *program.Race, round int) standin.Message {
	r.t.Helper()
	card := r.posts(race, 1, fmt.Sprintf("round %d is closed", round))[0]
	if len(card.Controls()) > 0 {
		r.t.Fatalf("the closed card of round %d still has buttons", round)
	}
	return card
}
