package program_test

import (
	"math"
	"net/http"
	"os"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func TestASecondBotOnTheFileIsRefusedAndHarmless(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.start()
	race := r.races(1)[0]
	r.exits(r.run(), 1, "another bot is using this database")
	r.plays(race)
}

func TestANewerOrDamagedDatabaseIsRefusedAndKept(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.start().Stop()
	db := r.database()
	must(db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)`))
	r.ok(db.Close())
	r.exits(r.run(), 1, "newer than this program: upgrade")

	damaged := must(os.ReadFile(r.Database()))
	clear(damaged[100:4096])
	r.ok(os.WriteFile(r.Database(), damaged, 0o600))
	r.exits(r.run(), 1, "damaged.*restore a backup")
	if string(must(os.ReadFile(r.Database()))) != string(damaged) {
		t.Error("the bot wrote to a damaged file")
	}
}

func TestAFullDiskAcknowledgesNothingUntilItIsFreed(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	race := r.races(1)[0]
	r.spend(race.Racers[0], 1)
	r.ok(bot.Drain(r.ctx))

	// Out of row ids, SQLite fails in mid-transaction with the code of a full disk.
	db := r.database()
	must(db.Exec(`UPDATE sqlite_sequence SET seq = ? WHERE name = 'outbox'`, math.MaxInt64))
	r.match(r.spend(race.Racers[1], 9), "disk is full.*not saved", "!Sealed")
	must(db.Exec(`UPDATE sqlite_sequence SET seq = 1000 WHERE name = 'outbox'`))

	r.match(r.spend(race.Racers[1], 2), "Sealed")
	r.match(r.reveal(race, 1), "spends 1", "spends 2")
	bot.Stop()
	r.exits(bot, 0, "level=ERROR.*the disk is full: free some space")
}

func TestALockedDatabaseAcknowledgesNothingUntilItIsFreed(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	race := r.races(1)[0]
	r.ok(bot.Drain(r.ctx))

	lock := must(r.database().Begin())
	order := must(race.Racers[1].Slash("/spend points:9"))
	if reply := must(order.Wait(r.ctx)); len(reply.Messages) == 0 || !reply.Messages[0].Ephemeral {
		t.Errorf("the first answer is not private: %+v", reply)
	}
	status, health, _ := bot.Get("/healthz")
	r.match(health, "database writable: NO")
	if status != http.StatusServiceUnavailable {
		t.Errorf("/healthz answered %d", status)
	}
	r.match(r.answer(order, nil), "locked my database.*not saved", "!Sealed")
	r.match(r.answer(race.GM.Slash("/table list")), race.Channel.ID)
	r.ok(lock.Rollback())

	r.plays(race)
	bot.Stop()
	r.exits(bot, 0, "level=ERROR.*another program has locked the database")
}

func TestOneTablesFaultSparesTheOthers(t *testing.T) {
	for name, fault := range map[string]struct{ edit, reply, log string }{
		"a damaged document":   {`body = substr(body, 1, length(body) - 9)`, "damaged.*not saved", "damaged"},
		"a newer document":     {`version = 99`, "newer version.*not saved", "newer than this program"},
		"a panic in a handler": {`body = CAST(replace(body, '"seats":[', '"seats":[null,') AS BLOB)`, "went wrong on my side", "panicked"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, standin.Config{})
			bot := r.start()
			races := r.races(2)
			broken, racer := races[0], races[0].Racers[0]
			r.spend(racer, 1)

			db, key := r.database(), "table:"+broken.Channel.ID
			var body []byte
			var version int
			r.ok(db.QueryRow(`SELECT version, body FROM documents WHERE key = ?`, key).Scan(&version, &body))
			must(db.Exec(`UPDATE documents SET `+fault.edit+` WHERE key = ?`, key))
			r.match(r.spend(broken.Racers[1], 9), fault.reply, "!Sealed")
			r.plays(races[1])

			must(db.Exec(`UPDATE documents SET version = ?, body = ? WHERE key = ?`, version, body, key))
			r.spend(broken.Racers[1], 2)
			r.match(r.reveal(broken, 1), "spends 1", "spends 2")
			bot.Kill()
			r.match(bot.Output(), "level=ERROR.*"+fault.log)
		})
	}
}

// A seal starts from the table in memory, which an action that was not saved has changed.
func TestAnActionThatWasNotSavedLeavesNoTrace(t *testing.T) {
	for name, c := range map[string]struct {
		unsaved string
		presses []string
	}{
		"in the next commit":               {"/character pool ability:Driving change:-15", []string{"3"}},
		"in a refusal":                     {"/scene leave", []string{"3"}},
		"on a panel that changes no order": {"/character pool ability:Driving change:-19", []string{"Raise", "3"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, standin.Config{})
			bot := r.start()
			race := r.races(1)[0]
			racer := race.Racers[0]
			r.ok(bot.Drain(r.ctx))
			r.answer(racer.Press("Order"))

			db := r.database()
			must(db.Exec(`CREATE TRIGGER failing BEFORE INSERT ON actions BEGIN SELECT raise(ABORT, 'failing'); END`))
			r.match(r.answer(race.GM.Slash(c.unsaved+" character:racer0a")), "not saved")
			must(db.Exec(`DROP TRIGGER failing`))

			var panel string
			for _, label := range c.presses {
				panel = r.answer(racer.Press(label))
			}
			r.match(panel, "Sealed.*spend 3")
			r.spend(race.Racers[1], 2)
			r.match(r.reveal(race, 1), "spends 3", "spends 2")
			r.match(r.answer(racer.Slash("/character show")), "Driving.*17")
		})
	}
}
