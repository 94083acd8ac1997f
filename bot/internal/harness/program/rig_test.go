package program_test

import (
	"context"
	"database/sql"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	// The test cache can't see what the binary is built from. This import
	// tells it of the bot's code, and newRig of the rest.
	_ "github.com/jehu/jehu/bot"
	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

var jehu string // set once, before any test

func TestMain(m *testing.M) {
	flag.Parse()
	jehu = *released
	if jehu == "" {
		dir, err := os.MkdirTemp("", "jehu")
		if err == nil {
			defer func() { _ = os.RemoveAll(dir) }()
			jehu, err = program.Build(context.Background(), program.Jehu, dir)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
	m.Run()
}

// rig is a Host whose failures end the test.
type rig struct {
	*program.Host
	t   *testing.T
	ctx context.Context
}

func newRig(t *testing.T, config standin.Config) rig {
	t.Parallel()
	must(os.ReadFile("../../../../main.go"))
	config.AnswerWithin = time.Minute
	host := must(program.NewHost(jehu, t.TempDir(), config))
	host.Env = append(host.Env, "JEHU_LOG=debug")
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(func() {
		cancel()
		host.Discord.Close()
		if broken := host.Discord.Violations(); len(broken) > 0 {
			t.Errorf("the bot broke Discord's rules: %q", broken)
		}
	})
	host.Under = strings.Fields(*under)
	r := rig{host, t, ctx}
	if *emptyRoot {
		r.moveToEmptyRoot()
	}
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// match fails unless text matches each pattern, and none that begins with "!".
func (r rig) match(text string, patterns ...string) {
	r.t.Helper()
	for _, pattern := range patterns {
		if re, not := strings.CutPrefix(pattern, "!"); regexp.MustCompile(re).MatchString(text) == not {
			r.t.Fatalf("want %q of:\n%s", pattern, text)
		}
	}
}

// start runs the bot. When the test ends, its log must hold no token.
func (r rig) start() *program.Process {
	r.t.Helper()
	bot, err := r.Start(r.ctx)
	r.ok(err)
	r.t.Cleanup(func() {
		bot.Kill()
		r.match(bot.Output(), "!"+r.Discord.Token(), "!interaction-token", "!"+secret)
	})
	return bot
}

// secret is in the narration of every order.
const secret = "through the night market"

// exits waits for a process, and checks its code and what it printed.
func (r rig) exits(p *program.Process, code int, patterns ...string) {
	r.t.Helper()
	if got := p.Wait(); got != code {
		r.t.Fatalf("the exit code is %d, want %d:\n%s", got, code, p.Output())
	}
	r.match(p.Output(), append(patterns, "!"+r.Discord.Token(), "!goroutine ")...)
}

func (r rig) run(args ...string) *program.Process { return must(r.Launch(r.ctx, args...)) }

// with is the same host with further settings.
func (r rig) with(settings ...string) rig {
	host := *r.Host
	host.Env, r.Host = slices.Concat(host.Env, settings), &host
	return r
}

func (r rig) await(what string, done func() bool) {
	r.t.Helper()
	if r.Discord.Await(r.ctx, done) != nil {
		r.t.Fatalf("gave up waiting for %s", what)
	}
}

// answer waits for the text of a reply, through a deferral if there is one.
func (r rig) answer(action *standin.Action, err error) string {
	r.t.Helper()
	r.ok(err)
	r.await("an answer to "+action.Did, func() bool {
		return slices.ContainsFunc(action.Reply().Messages, func(m standin.Message) bool { return !m.Loading })
	})
	return program.Text(action.Reply())
}

// races opens two-racer races.
func (r rig) races(n int) []*program.Race {
	r.t.Helper()
	races := program.NewRaces(r.Discord, n, 2)
	r.ok(program.Open(r.ctx, races...))
	return races
}

func (r rig) spend(racer standin.Client, points int) string {
	r.t.Helper()
	return r.answer(racer.Slash(fmt.Sprintf("/spend points:%d narration:%s", points, secret)))
}

func (r rig) reveal(race *program.Race, round int) string {
	r.t.Helper()
	r.await(fmt.Sprint("the reveal of round ", round), func() bool { return len(race.Reveals(round)) > 0 })
	return race.Reveals(round)[0].Content
}

// plays shows that a race in round 1 works.
func (r rig) plays(race *program.Race) {
	r.t.Helper()
	r.match(r.spend(race.Racers[0], 1), "Sealed")
	r.match(r.spend(race.Racers[1], 2), "Sealed")
	r.match(r.reveal(race, 1), "spends 1", "spends 2")
}

// database opens the bot's file as another program would.
func (r rig) database() *sql.DB {
	db := must(sql.Open("sqlite3", r.Database()+"?_busy_timeout=30000&_txlock=immediate"))
	r.t.Cleanup(func() { r.ok(db.Close()) })
	return db
}
