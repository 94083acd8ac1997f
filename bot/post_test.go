package bot

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// postRace opens a race between Dom and Letty, and leaves Mia to start it.
func postRace(d *scenario.Driver, options string) {
	d.As("mia", "/race "+options)
	d.As("dom", "press", "Join")
	d.As("letty", "press", "Join")
}

// postJump moves the clock on when the bot logs that its gateway is down, which
// it does before it tries to reconnect.
type postJump struct {
	io.Writer
	jump func()
}

func (w postJump) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("the gateway is down")) {
		w.jump()
	}
	return w.Writer.Write(line)
}

func TestAGatewayOutageDefaultsNobody(t *testing.T) {
	t.Parallel()
	var skew atomic.Int64
	d := scenario.NewDriver(t, func(s scenario.Setup) (scenario.Bot, error) {
		now := s.Now
		s.Now = func() time.Time { return now().Add(time.Duration(skew.Load())) }
		s.Log = postJump{s.Log, func() { skew.Store(int64(3 * time.Hour)) }}
		return start(s)
	})
	postRace(d, "deadline:1h")
	d.As("mia", "press", "Start")
	d.As("dom", "/spend points:3")
	d.Do("reconnect")
	d.Do("said", "-count=1", "I was offline, so round 1 is extended")
	d.Do("pinged", "letty")
	d.Do("advance", "59m")
	d.Do("!", "public", "Time is up")
	d.Do("advance", "1m")
	d.Do("said", "Dom spends 3")
}

// postJam is a Driver whose Discord can fail every post for a while. The bot
// can't settle then, and runs on by its own ticks.
type postJam struct {
	*scenario.Driver
	t      *testing.T
	jammed atomic.Bool
}

func newPostJam(t *testing.T) *postJam {
	j := &postJam{t: t}
	j.Driver = scenario.NewDriver(t, func(s scenario.Setup) (scenario.Bot, error) {
		bot, err := start(s)
		return scenario.Bot{Stop: bot.Stop, Settle: func(ctx context.Context) error {
			if j.jammed.Load() {
				return nil
			}
			return bot.Settle(ctx)
		}}, err
	})
	return j
}

func (j *postJam) jam() {
	j.jammed.Store(true)
	j.Discord().Inject(standin.Fault{Route: standin.Send, Kind: standin.BadGateway, Chance: 1})
}

// clearOnce ends the jam as soon as the database matches a regexp.
func (j *postJam) clearOnce(stored string) {
	for began := time.Now(); j.Try("database", stored) != nil; time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			j.t.Fatalf("the database never came to hold %q", stored)
		}
	}
	j.Discord().ClearFaults()
	j.jammed.Store(false)
	j.Do("settle")
}

func TestAnUndeliveredCardDefaultsNobody(t *testing.T) {
	t.Parallel()
	d := newPostJam(t)
	postRace(d.Driver, "deadline:1h")
	d.jam()
	d.As("mia", "press", "Start")
	d.Do("advance", "3h")
	d.clearOnce(`"stalled"`)
	d.Do("public", "-count=1", "held up, so round 1 is extended")
	d.Do("advance", "59m")
	d.Do("!", "public", "Time is up")
	d.Do("public", "-count=1", "held up")
	d.Do("advance", "1m")
	d.Do("said", "Time is up")
}

func TestAPostOnItsWayDoesNotPutOffTheDeadline(t *testing.T) {
	t.Parallel()
	d := newPostJam(t)
	postRace(d.Driver, "deadline:90s")
	d.As("mia", "press", "Start")
	d.Do("advance", "89s")
	d.jam()
	d.As("dom", "press", "Nudge")
	d.Do("advance", "1s")
	d.clearOnce(`Time is up|"stalled"`)
	d.Do("public", "Time is up")
	d.Do("!", "public", "extended")
}

func TestTwelveTablesFitOnePage(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	players := []string{"dom", "letty", "han", "tej"}
	for _, p := range players {
		d.Do("nick", p, p[:3]+strings.Repeat("_", 29))
	}
	open := func(n int) {
		d.Do("in", fmt.Sprintf("table%02d", n))
		d.As("mia", "/race deadline:24h name:"+strings.Repeat("*", 32))
		for _, p := range players {
			d.As(p, "press", "Join")
		}
		d.As("mia", "press", "Start")
		d.Do("advance", "1m")
	}
	wantPage := func(reply standin.Reply, tables int) {
		t.Helper()
		if len(reply.Messages) != 1 || strings.Count(reply.Messages[0].Content, "· ends <t:") != tables {
			t.Fatalf("want one message of %d tables, got %+v", tables, reply.Messages)
		}
	}
	for n := range 12 {
		open(n)
	}
	wantPage(d.As("mia", "/table list"), 12)
	wantPage(d.As("dom", "/table list"), 12)
	d.Do("!", "reply", "Next")

	open(12)
	d.Do("in", "dm")
	wantPage(d.As("dom", "/table list"), 12)
	wantPage(d.As("dom", "press", "Next"), 1)
	d.Do("reply", `page 2 of 2\n👉 #table12`)
	wantPage(d.As("dom", "press", "Previous"), 12)
}

func TestUndoReachesBackTwentyChanges(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	postRace(d, "length:30")
	d.As("mia", "press", "Start")
	for position := 1; position <= 22; position++ {
		d.As("mia", fmt.Sprintf("/gm set character:Dom position:%d", position))
	}
	d.Do("advance", "10s")
	for range 20 {
		d.As("mia", "/gm undo")
		d.As("mia", "press", "Confirm")
	}
	d.Do("said", "from 2 to 3")
	d.As("mia", "/gm undo")
	d.Do("refused", "last 20")
}

func TestUndoNeverRewindsTheDice(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	postRace(d, "")
	d.As("mia", "press", "Start")
	d.As("mia", "/gm resolve")
	d.As("mia", "/gm undo")
	d.As("mia", "press", "Confirm")
	d.As("mia", "/gm resolve")
	type entry struct {
		Type, Link string
		Undone     bool
	}
	var export struct{ Log []entry }
	if err := json.Unmarshal(d.As("dom", "/table export").Messages[0].Files[0].Data, &export); err != nil {
		t.Fatal(err)
	}
	var reveals []entry
	for _, e := range export.Log {
		if e.Type == "reveal" {
			reveals = append(reveals, e)
		}
	}
	if len(reveals) != 2 || !reveals[0].Undone || reveals[1].Undone || reveals[0].Link == reveals[1].Link {
		t.Errorf("want an undone reveal, and then one with other dice, got %+v", reveals)
	}
}

func TestAnOversizedImportChangesNothing(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	postRace(d, "")
	file := append([]byte(`{"format": 1, "characters": [], "log": []}`), bytes.Repeat([]byte(" "), archive.MaxFile)...)
	if err := os.WriteFile(filepath.Join(d.Dir(), "big.json"), file, 0o600); err != nil {
		t.Fatal(err)
	}
	d.As("mia", "/table import file:big.json")
	d.Do("refused", "8 MiB")
	d.Do("card", "Dom")
}

func TestADamagedTableHoldsUpNoForgettingAndCanBeDeleted(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	// The damaged table's key comes first, so forgetting has to get past it.
	postRace(d, "name:Quicksilver")
	d.Do("in", "other")
	postRace(d, "")
	d.Do("stop")
	db := releaseMust(sql.Open("sqlite3", d.Database()))(t)
	_, err := db.Exec(`UPDATE documents SET body = substr(body, 1, length(body) - 9) WHERE instr(body, CAST('Quicksilver' AS BLOB))`)
	releaseMust(0, errors.Join(err, db.Close()))(t)
	d.Do("start")

	d.As("dom", "/me forget")
	d.As("dom", "press", "Confirm")
	d.Do("private", "forgotten everywhere but in #table, where")
	d.Do("!", "card", "Dom")

	d.Do("in", "table")
	d.As("mia", "/table delete")
	d.Do("refused", "damaged.*Manage Server")
	d.Do("manager", "mia")
	d.As("mia", "/table delete")
	d.Do("private", "damaged. Delete all of it")
	d.As("mia", "press", "Confirm")
	d.Do("!", "database", "Quicksilver|$dom")
	d.As("letty", "/race")
	d.Do("card", "lobby")
}
