package program_test

import (
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/standin"
	"github.com/jehu/jehu/bot/internal/harness/standin/spec"
)

func TestTheDoctorFailsBeforeAFirstStartAndPassesBesideTheBot(t *testing.T) {
	r := newRig(t, standin.Config{Inspect: spec.Check})
	table := r.Discord.Channel("table")
	r.exits(r.run("doctor"), 1, "FAIL  commands", "needs mending")
	r.start()
	r.exits(r.run("doctor", table.ID), 0, "ok    database", "ok    commands", "ok    clean-up", "!FAIL", "!"+r.Discord.Token())
	r.match(r.answer(r.Discord.User("dom").In(table).Slash("/help")), "/race")
	if logins := r.Discord.Gateway().Identifies; logins != 1 {
		t.Errorf("there were %d logins", logins)
	}
	r.exits(r.run("doctor", table.ID, "more"), 2, "jehu doctor")
}
