package scenario

import (
	"errors"
	"os"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// T is the part of a test that a Driver uses. A property test's T fits too.
type T interface {
	Helper()
	Cleanup(func())
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Failed() bool
}

// Driver runs a script's commands from Go, one word to an argument:
//
//	d := scenario.NewDriver(t, start)
//	d.As("dom", "/spend points:3")
//	d.As("letty", "press", "Order")
//	d.Do("!", "public", "spends 3")
type Driver struct {
	t     T
	stage *stage
}

// NewDriver starts a Discord and a bot. When the test ends, it makes a
// script's final checks and stops them.
func NewDriver(t T, start func(Setup) (Bot, error), with ...Option) *Driver {
	t.Helper()
	dir, err := os.MkdirTemp("", "scenario")
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	s, err := open(dir, start, with...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(func() {
		defer s.close()
		if t.Failed() {
			t.Logf("%s", s.logTail())
		} else if err := s.do("finish", line{}); err != nil {
			t.Errorf("%v", err)
		}
	})
	return &Driver{t, s}
}

// Discord is the stand-in, for what the commands don't cover.
func (d *Driver) Discord() *standin.Server { return d.stage.discord }

// Dir holds the database and downloads, and the files that options can name.
func (d *Driver) Dir() string { return d.stage.dir }

// Database is the path of the bot's database.
func (d *Driver) Database() string { return d.stage.dbPath() }

// Try runs a command, which may begin with "!", and returns its failure.
func (d *Driver) Try(command string, args ...string) error {
	d.t.Helper()
	not := command == "!" && len(args) > 0
	if not {
		command, args = args[0], args[1:]
	}
	err := d.stage.do(command, line{args, not})
	if told := d.stage.transcript.take(); told != "" {
		d.t.Logf("%s", told)
	}
	return err
}

// Do runs a command, and ends the test if it fails.
func (d *Driver) Do(command string, args ...string) {
	d.t.Helper()
	if err := d.Try(command, args...); err != nil {
		d.t.Fatalf("%s %s: %v", command, strings.Join(args, " "), err)
	}
}

// As is Do for an action, and returns its reply once the bot has settled.
// A held action has none.
func (d *Driver) As(person string, action ...string) standin.Reply {
	d.t.Helper()
	d.Do("as", append([]string{person}, action...)...)
	if action[0] == "hold" {
		return standin.Reply{}
	}
	return d.stage.last.Reply()
}

// Use is As for one control of one message, with the values chosen if it is a menu.
func (d *Driver) Use(person string, m standin.Message, customID string, values ...string) standin.Reply {
	d.t.Helper()
	s, user := d.stage, d.stage.person(person)
	s.begin()
	action, err := standin.Client{User: user, Channel: s.discord.ChannelByID(m.ChannelID), Hold: true}.Use(m, customID, values...)
	if err == nil {
		err = s.deliver(heldAction{user, action})
	}
	s.transcribe()
	d.t.Logf("%s", s.transcript.take())
	if err := errors.Join(s.check(), err); err != nil {
		d.t.Fatalf("%s uses %s: %v", person, customID, err)
	}
	return action.Reply()
}

// Held lists the actions that wait for release, whose replies can be read after it.
func (d *Driver) Held() (actions []*standin.Action) {
	for _, h := range d.stage.held {
		actions = append(actions, h.action)
	}
	return actions
}

// Logged is the bot's log so far.
func (d *Driver) Logged() string { return d.stage.props.logged() }

// Shown is everything that a person was ever shown, with what their app knows
// besides: controls' ids and styles, suggestions' values, files' bytes and
// others' typed commands. It leaves out the ids of messages and files, so two
// runs can be compared.
func (d *Driver) Shown(person string) []standin.Entry {
	shown := d.stage.person(person).Shown()
	for i := range shown {
		m := &shown[i].Message
		m.ID, m.Files = "", append([]standin.File(nil), m.Files...)
		for j := range m.Files {
			m.Files[j].ID, m.Files[j].URL = "", ""
		}
	}
	return shown
}
