package program_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/soak"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// press waits for a public button, and presses it.
func (r rig) press(person standin.Client, label string) {
	r.t.Helper()
	r.await("the button "+label, func() bool {
		_, _, found := standin.FindButton(person.Channel.Messages(), label)
		return found
	})
	r.answer(person.Press(label))
}

// verify downloads a table's export, and has the program check its dice.
func (r rig) verify(race *program.Race) {
	r.t.Helper()
	for _, m := range must(program.Do(r.ctx, race.GM, "/table export")).Messages {
		for _, file := range m.Files {
			r.ok(os.WriteFile(filepath.Join(r.Dir, file.Name), file.Data, 0o644))
		}
	}
	r.exits(r.run("verify", "table.json"), 0, "[0-9a-f]{32}")
}

func TestThreeRacersPlayToTheFinishThroughASIGKILL(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	race := program.NewRaces(r.Discord, 1, 3)[0]
	taps, types, writes := race.Racers[0], race.Racers[1], race.Racers[2].User
	r.answer(race.GM.Slash("/race length:4"))
	for _, racer := range race.Racers {
		r.press(racer, "Join")
	}
	r.press(race.GM, "Start")

	// A spend of 3 can't fail, so every racer is at the finish after four rounds.
	var finished bool
	for round := 1; !finished; round++ {
		r.await("the round's card", func() bool {
			card, _, _ := standin.FindButton(race.Channel.Messages(), "Order")
			return strings.Contains(card.Content, fmt.Sprint("round ", round))
		})
		r.press(taps, "Order")
		r.match(r.answer(taps.Press("3")), "Sealed")
		r.match(r.spend(types, 4), "Sealed")
		if round == 1 {
			bot.Kill()
			bot = r.start()
		}
		r.match(r.answer(writes.In(writes.DM()).Say("5: "+secret)), "Sealed")
		r.match(r.reveal(race, round), "Racer0a.* spends 3", "Racer0b.* spends 4", "Racer0c.* spends 5", secret)
		r.ok(bot.Drain(r.ctx))
		if n := len(race.Reveals(round)); n != 1 {
			t.Fatalf("round %d was revealed %d times", round, n)
		}
		_, _, finished = standin.FindButton(race.Channel.Messages(), "Rematch")
	}
	if !slices.ContainsFunc(race.Channel.Messages(), func(m standin.Message) bool { return strings.Contains(m.Content, "🏆") }) {
		t.Error("nobody won")
	}
	r.verify(race)

	export := filepath.Join(r.Dir, "table.json")
	r.ok(os.WriteFile(export, []byte(strings.Replace(string(must(os.ReadFile(export))), `"sides"`, `"sided"`, 1)), 0o600))
	r.exits(r.run("verify", "table.json"), 1, `(?i)entry \d+`)
}

func TestSIGTERMFinishesWhatIsInFlight(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	race := r.races(1)[0]
	r.spend(race.Racers[0], 1)

	// The lock holds the last order back from its commit until the bot is stopping.
	lock := must(r.database().Begin())
	last := must(race.Racers[1].Slash("/spend points:2"))
	r.ok(r.Discord.Flush(r.ctx))
	bot.Signal(syscall.SIGTERM)
	r.ok(program.Until(r.ctx, func() bool { return strings.Contains(bot.Output(), "stopping") }))
	r.ok(lock.Rollback())

	r.exits(bot, 0, "!level=ERROR")
	r.match(program.Text(last.Reply()), "Sealed")
	if len(race.Reveals(1)) != 1 {
		t.Error("the bot stopped without posting the reveal")
	}
}

func TestABackupOfARunningBotIsRestoredAndPlaysOn(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	race := r.races(1)[0]
	r.plays(race)
	r.spend(race.Racers[0], 7)
	r.exits(r.run("backup", "jehu.db"), 1, "live database")
	r.exits(r.run("backup", "copy.db"), 0, "Copied")
	r.spend(race.Racers[0], 8)

	r.exits(r.run("restore", "copy.db"), 1, "the bot is running")

	bot.Kill()
	r.ok(os.WriteFile(r.Database(), must(os.ReadFile(filepath.Join(r.Dir, "copy.db"))), 0o600))
	r.exits(r.run(), 1, "run jehu restore")
	r.exits(r.run("restore", "copy.db"), 0, "The old database is now")
	r.start()
	r.spend(race.Racers[1], 2)
	r.match(r.reveal(race, 2), "spends 7", "spends 2")
	r.verify(race)
}

func TestEveryShardIsOpenedAndServed(t *testing.T) {
	r := newRig(t, standin.Config{Shards: 2})
	r.start()
	served := map[int]bool{}
	for i := 0; len(served) < 2; i++ {
		guild := r.Discord.Guild(fmt.Sprint("guild ", i))
		r.match(r.answer(r.Discord.User("dom").In(guild.Channel("table")).Slash("/check action:2 danger:1")), "Dom")
		served[guild.Shard()] = true
	}
	if stats := r.Discord.Gateway(); stats.Open != 2 || stats.Identifies != 2 {
		t.Errorf("the gateway saw %+v, want two shards that each identified once", stats)
	}
}

func TestAShortSoak(t *testing.T) {
	t.Parallel()
	report, err := soak.Run(t.Context(), soak.Config{
		Binary: jehu, Dir: t.TempDir(), Tables: 8, Kills: 8, Seed: 1,
		Earlier: []string{"../../../testdata/releases/format-2/campaign/jehu.db"}, KillsPerUpgrade: 3,
	})
	if err != nil || !report.Clean() || report.Kills != 8 {
		t.Fatalf("%v\n%s", err, report)
	}
}
