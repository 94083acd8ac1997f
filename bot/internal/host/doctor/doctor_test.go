package doctor

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/command"
	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
	"github.com/jehu/jehu/bot/internal/harness/standin/spec"
	"github.com/jehu/jehu/store"
)

// rig is a sound set-up, for a test to break.
type rig struct {
	Config
	t       *testing.T
	ctx     context.Context
	discord *standin.Server
	table   *standin.Channel
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRig(t *testing.T, config standin.Config) *rig {
	t.Parallel()
	config.Inspect = spec.Check
	r := &rig{t: t, ctx: t.Context(), discord: must(standin.Start(config))}
	t.Cleanup(r.discord.Close)
	r.table = r.discord.Channel("table")
	r.Config = Config{
		Token: r.discord.Token(), APIURL: r.discord.URL(), Database: filepath.Join(t.TempDir(), "jehu.db"),
		Commands: command.Definitions(), Channel: r.table.ID, Now: time.Now,
	}
	must(0, must(store.Open(r.ctx, r.Database)).Close())
	r.register(r.Commands)
	return r
}

func (r *rig) register(commands []chat.Command) {
	must(0, must(discord.New(discord.Config{Token: r.Token, APIURL: r.APIURL})).Register(r.ctx, commands))
}

func (r *rig) configure(change func(*standin.Settings)) { r.discord.Application().Configure(change) }

func (r *rig) execute(statement string) {
	db := must(sql.Open("sqlite3", r.Database))
	must(db.Exec(statement))
	must(0, db.Close())
}

// rewrite puts a proxy in front of the stand-in, which alters requests' bodies.
func (r *rig) rewrite(from, to string) {
	behind := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: must(url.Parse(r.APIURL)).Host})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body := bytes.ReplaceAll(must(io.ReadAll(req.Body)), []byte(from), []byte(to))
		req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		behind.ServeHTTP(w, req)
	}))
	r.t.Cleanup(proxy.Close)
	r.APIURL = proxy.URL + "/api/v10"
}

// run also checks that the doctor broke no rule, told no secret and left no file.
func (r *rig) run() (string, error) {
	r.t.Helper()
	var out strings.Builder
	r.Out = &out
	err := Run(r.ctx, r.Config)
	if broken := r.discord.Violations(); len(broken) > 0 {
		r.t.Errorf("Discord's rules were broken: %q", broken)
	}
	if r.Token != "" && strings.Contains(out.String(), r.Token) {
		r.t.Errorf("the token was shown:\n%s", &out)
	}
	if left := must(filepath.Glob(filepath.Join(filepath.Dir(r.Database), "jehu-doctor-*"))); len(left) > 0 {
		r.t.Errorf("%s was left", left)
	}
	return out.String(), err
}

func TestASoundSetUpPassesBesideARunningBotAndLeavesNothing(t *testing.T) {
	r := newRig(t, standin.Config{})
	running := must(store.Open(r.ctx, r.Database))
	defer func() { must(0, running.Close()) }()
	r.configure(func(s *standin.Settings) {
		s.Public, s.LinkAddsBot, s.PrivacyPolicy = false, true, "https://example.org/privacy"
	})
	r.discord.LimitRoutes(1, 100*time.Millisecond)
	r.Channel = "https://discord.com/channels/" + r.table.Guild.ID + "/" + r.table.ID
	before := len(r.discord.Requests())
	out, err := r.run()

	var points []string
	for _, line := range regexp.MustCompile(`(?m)^(.{4})  (.{13})`).FindAllStringSubmatch(out, -1) {
		points = append(points, strings.TrimSpace(line[1])+" "+strings.TrimSpace(line[2]))
	}
	const want = "ok database, ok token, ok interactions, ok invites, ok privacy, ok user installs, ok servers, ok commands, ok gateway, ok clock, " +
		"ok channel, ok post, ok repeat, ok picture, ok edit, ok history, ok clean-up"
	if got := strings.Join(points, ", "); err != nil || got != want {
		t.Errorf("got %v:\n%s", err, out)
	}
	registered := slices.ContainsFunc(r.discord.Requests()[before:], func(q standin.Request) bool { return q.Method == http.MethodPut })
	if left := r.table.Messages(); len(left) > 0 || registered || r.discord.Gateway().Connections > 0 {
		t.Errorf("the doctor logged in, registered commands, or left %v", left)
	}
	if !slices.ContainsFunc(r.discord.Record(), func(e standin.Entry) bool { return len(e.Message.Files) == 1 }) {
		t.Error("no picture was posted")
	}
}

func TestEachFaultIsTheOneFailureAndHasItsRemedy(t *testing.T) {
	skew := func(by time.Duration) func(*rig) {
		return func(r *rig) { r.Now = func() time.Time { return time.Now().Add(by) } }
	}
	for want, fault := range map[string]func(*rig){
		"token +DISCORD_TOKEN is not set":              func(r *rig) { r.Token = "" },
		"token .*Reset Token":                          func(r *rig) { r.Token = "another.token" },
		"token .*holds a space":                        func(r *rig) { r.Token = "two words" },
		"token .*connection":                           func(r *rig) { r.discord.Inject(standin.Fault{Kind: standin.Dropped, Chance: 1}) },
		"interactions .*Endpoint URL":                  func(r *rig) { r.configure(func(s *standin.Settings) { s.Endpoint = "https://example.org" }) },
		"invites .*Code Grant":                         func(r *rig) { r.configure(func(s *standin.Settings) { s.CodeGrant = true }) },
		"installs .*tick Installation > Guild Install": func(r *rig) { r.configure(func(s *standin.Settings) { s.NoServerInstalls = true }) },
		"commands +none is registered":                 func(r *rig) { r.register([]chat.Command{}) },
		"commands +missing /help; unknown /old: restart": func(r *rig) {
			r.register(append([]chat.Command{{Name: "old", Description: "d"}}, r.Commands[1:]...))
		},
		"commands +out of date /help: restart": func(r *rig) { r.Commands[0].Descriptions = map[string]string{"de": "Hilfe"} },
		"clock +(9m5.|10m.)s ahead":            skew(10 * time.Minute),
		"clock +(9m5.|10m.)s behind":           skew(-10 * time.Minute),
		"database .*damaged":                   func(r *rig) { must(0, os.WriteFile(r.Database, bytes.Repeat([]byte("text"), 2000), 0o600)) },
		"database .*newer than this program": func(r *rig) {
			r.execute("INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)")
		},
		"database .*not a file":           func(r *rig) { r.Database = filepath.Dir(r.Database) },
		"channel .*no such channel":       func(r *rig) { r.table.Delete() },
		"channel .*View Channel":          func(r *rig) { r.table.Deny(standin.ViewChannel) },
		"channel .*add the bot":           func(r *rig) { r.table.Guild.SetInstall(standin.CommandsOnly) },
		"channel .*one of its posts":      func(r *rig) { r.Channel = r.table.Guild.Forum("games").ID },
		"post .*Send Messages there":      func(r *rig) { r.table.Deny(standin.SendMessages) },
		"post .*Send Messages in Threads": func(r *rig) { r.Channel = r.table.Thread("heat").ID; r.table.Deny(standin.SendMessagesInThreads) },
		"post .*unlock":                   func(r *rig) { r.Channel = r.table.Thread("heat").ID; r.table.Thread("heat").Lock() },
		"post .*AutoMod":                  func(r *rig) { r.discord.Inject(standin.Fault{Route: standin.Send, Kind: standin.Rejected}) },
		"post .*try again later":          func(r *rig) { r.discord.Inject(standin.Fault{Route: standin.Send, Kind: standin.LostReply, Chance: 1}) },
		"repeat .*second message":         func(r *rig) { r.rewrite(`"enforce_nonce":true`, `"enforce_nonce":false`) },
		"picture .*Attach Files":          func(r *rig) { r.table.Deny(standin.AttachFiles) },
		"edit .*50013":                    func(r *rig) { r.discord.Inject(standin.Fault{Route: standin.Edit, Kind: standin.Forbidden}) },
		"history .*Read Message History":  func(r *rig) { r.table.Deny(standin.ReadMessageHistory) },
		"history .*not there as it was":   func(r *rig) { r.rewrite("🔧", ":wrench:") },
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t, standin.Config{})
			fault(r)
			out, err := r.run()
			if !errors.Is(err, ErrFailed) || strings.Count(out, "FAIL") != 1 || !regexp.MustCompile("(?m)^FAIL  "+want).MatchString(out) {
				t.Errorf("got %v:\n%s", err, out)
			}
			if left := r.table.Messages(); len(left) > 0 {
				t.Errorf("%v was left", left)
			}
		})
	}
}

func TestAMissingPrivacyPolicyIsPointedOut(t *testing.T) {
	out, err := newRig(t, standin.Config{}).run()
	if err != nil || !regexp.MustCompile(`(?m)^note  privacy .*Privacy Policy URL`).MatchString(out) {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestSpentLoginsFail(t *testing.T) {
	out, err := newRig(t, standin.Config{Identifies: 20}).run()
	if !errors.Is(err, ErrFailed) || !strings.Contains(out, "only 20 of the day's logins") {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestANewSetUpGetsNotesAndNoDatabase(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.table.Guild.SetInstall(standin.NotInstalled)
	r.Channel, r.Database = "", filepath.Join(t.TempDir(), "data", "jehu.db")
	out, err := r.run()
	want := regexp.MustCompile(`(?s)note  database .*note  invites .*Install Link to None.*note  install link .*note  servers .*client_id=` + standin.BotID + `.*skip  channel`)
	if made := must(os.ReadDir(filepath.Dir(filepath.Dir(r.Database)))); err != nil || !want.MatchString(out) || len(made) > 0 {
		t.Errorf("got %v, and made %v:\n%s", err, made, out)
	}
}

func TestAnInterruptedTrialStillCleansUp(t *testing.T) {
	r := newRig(t, standin.Config{})
	var interrupt context.CancelFunc
	r.ctx, interrupt = context.WithCancel(r.ctx)
	defer interrupt()
	r.discord.SetHook(func(q standin.Request) bool {
		if q.Route == standin.Send && q.Status != 0 {
			interrupt()
		}
		return false
	})
	if out, err := r.run(); !errors.Is(err, context.Canceled) || len(r.table.Messages()) > 0 || len(r.discord.Record()) == 0 {
		t.Errorf("got %v, and left %v:\n%s", err, r.table.Messages(), out)
	}
}

func TestAMessageThatCannotBeDeletedIsNamed(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.discord.Inject(standin.Fault{Route: standin.Edit, Kind: standin.Forbidden, Times: 2})
	out, _ := r.run()
	mark := regexp.MustCompile(`FAIL  clean-up .* holds (\w+)`).FindStringSubmatch(out)
	if left := r.table.Messages(); mark == nil || len(left) != 1 || !strings.Contains(left[0].Content, mark[1]) {
		t.Errorf("%v was left:\n%s", left, out)
	}
}

func TestAChannelsNameIsRefusedBeforeAnythingIsTried(t *testing.T) {
	r := newRig(t, standin.Config{})
	for _, r.Channel = range []string{"#table", "12", r.table.ID + "/messages"} {
		if out, err := r.run(); err == nil || !strings.Contains(err.Error(), "Copy Link") || out != "" {
			t.Errorf("%s gave %v:\n%s", r.Channel, err, out)
		}
	}
}
