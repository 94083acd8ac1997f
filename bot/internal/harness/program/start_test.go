package program_test

import (
	"encoding/binary"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"unicode/utf16"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func TestAFirstStartMakesTheDatabaseAndLogsTheInviteLink(t *testing.T) {
	r := newRig(t, standin.Config{}).with("JEHU_DB=data/my races.db")
	bot := r.start()
	r.match(r.answer(r.Discord.User("dom").In(r.Discord.Channel("table")).Slash("/help")), "/race")
	bot.Stop()
	r.exits(bot, 0, `oauth2/authorize\?client_id=`+standin.BotID+`&scope=bot\+applications.commands&permissions=\d+`, "!level=(WARN|ERROR)")
	must(os.Stat(filepath.Join(r.Dir, "data", "my races.db")))
}

func TestBadSettingsAreNamed(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.exits(r.with("DISCORD_TOKEN=").run(), 1, "DISCORD_TOKEN is not set", "Reset Token", "jehu try")
	if left := must(os.ReadDir(r.Dir)); len(left) > 0 {
		t.Errorf("a run without a token left %v", left)
	}
	for setting, says := range map[string]string{
		"DISCORD_TOKEN=not.the.token": "refused by Discord.*Reset Token",
		"DISCORD_TOKEN=two words":     "DISCORD_TOKEN .* space",
		"JEHU_LOG=loud":               "JEHU_LOG must be",
		"JEHU_HTTP=yes":               "JEHU_HTTP must be",
		"JEHU_DB=.":                   "not a file",
	} {
		r.exits(r.with(setting).run(), 1, says, "!not.the.token", "!two words")
	}
}

func TestAFatalCloseCodeEndsTheProgram(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	r.Discord.Disrupt(standin.CloseWith(4004))
	r.exits(bot, 1, "Reset Token")
	r.Discord.DisruptNext(standin.CloseWith(4014))
	r.exits(r.run(), 1, "4014")
}

func TestTheTokenIsReadAsPeoplePasteIt(t *testing.T) {
	r := newRig(t, standin.Config{})
	token := r.Discord.Token()
	for _, pasted := range []string{"Bot " + token, `"` + token + `"`, " \t" + token + " \r", "'bot  " + token + "'", "Bot “" + token + "”"} {
		r.with("DISCORD_TOKEN=" + pasted).start().Kill()
	}
}

func TestDotEnvIsReadAsWindowsSavesIt(t *testing.T) {
	r := newRig(t, standin.Config{}).with("DISCORD_TOKEN=")
	save := func(data []byte) { r.ok(os.WriteFile(filepath.Join(r.Dir, ".env"), data, 0o600)) }
	text := "\ufeffDISCORD_TOKEN = \"Bot " + r.Discord.Token() + "\" \r\n\r\n# Jehu's file\r\nJEHU_DB=from-env.db\r\n"
	// Windows PowerShell's > writes UTF-16.
	wide := must(binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(text))))
	for _, data := range [][]byte{[]byte(text), wide} {
		save(data)
		r.start().Kill()
		must(os.Stat(filepath.Join(r.Dir, "from-env.db")))
	}
	r.exits(r.with("DISCORD_TOKEN=the.environment.wins").run(), 1, "refused by Discord")

	save([]byte("JEHU_LOG=info\r\nDISCORD_TOKEN=\"" + r.Discord.Token() + "\r\n"))
	r.exits(r.run(), 1, `\.env, line 2`)

	r.ok(os.Rename(filepath.Join(r.Dir, ".env"), filepath.Join(r.Dir, ".env.txt")))
	r.exits(r.run(), 1, `Rename \.env\.txt`)
}

func TestTryLeavesNothingBehindHoweverItIsStopped(t *testing.T) {
	r := newRig(t, standin.Config{})
	for _, signals := range [][]os.Signal{{syscall.SIGHUP}, {os.Interrupt, syscall.SIGTERM}} {
		try := r.with("TMPDIR="+r.Dir).run("try", "127.0.0.1:0")
		r.ok(program.Until(try.Alive(), func() bool { return strings.Contains(try.Output(), "http://") }))
		for _, signal := range signals {
			try.Signal(signal)
		}
		r.exits(try, 0)
		if left := must(os.ReadDir(r.Dir)); len(left) > 0 {
			t.Errorf("%v left %v", signals, left)
		}
	}
}

func TestVersionAndUsage(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.exits(r.run("version"), 0, `^jehu \S+ go1\.`)
	r.exits(r.run("help"), 0, "jehu backup FILE")
	r.exits(r.run("backup"), 2, "Usage")
	r.exits(r.run("backup", "copy.db"), 1, `jehu\.db`)
}

func TestHealthAndMetrics(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	get := func(page string, status int) (body string) {
		r.ok(program.Until(r.ctx, func() bool {
			got, text, err := bot.Get(page)
			r.ok(err)
			body = text
			return got == status
		}))
		return body
	}
	race := r.races(1)[0]
	r.plays(race)
	r.spend(race.Racers[0], 99)
	r.ok(bot.Drain(r.ctx))
	r.match(get("/metrics", http.StatusOK), `jehu_requests_total{result="ok"} 6`, `jehu_requests_total{result="refused"} 1`, `jehu_requests_total{result="fault"} 0`,
		"jehu_request_seconds_count 7", "jehu_gateway_connected 1", `jehu_outbox_attempts_total{call="send",result="ok"}`, "!"+race.Channel.ID)
	r.match(get("/healthz", http.StatusOK), "gateway connected: yes", "database writable: yes", "outbox moving: yes")

	check := r.with("JEHU_HTTP=" + must(bot.Address()))
	r.exits(check.run("health"), 0, "gateway connected: yes")
	r.Discord.DisruptNext(standin.Silence)
	r.Discord.Disrupt(standin.Drop)
	r.match(get("/healthz", http.StatusServiceUnavailable), "gateway connected: NO", "database writable: yes")
	r.exits(check.run("health"), 1, "gateway connected: NO")
	r.exits(r.with("JEHU_HTTP=").run("health"), 1, "JEHU_HTTP")
}
