package scenario

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/standin"
	"github.com/jehu/jehu/bot/internal/harness/standin/spec"
)

// Setup is what a bot is started with. A restart gets the same again.
type Setup struct {
	APIURL, Token, DBPath string
	// Now is the host's clock. Steady stands for its monotonic reading, which
	// advance moves and skew does not.
	Now, Steady func() time.Time
	// NextDie takes the next queued face. Without one, the bot rolls its own.
	NextDie func(sides int) (face int, ok bool)
	Log     io.Writer
}

// Bot is a running bot.
type Bot struct {
	// Stop returns once the bot has let go of its database.
	Stop func()
	// Settle runs the timers that are due, finishes the requests in flight
	// with their follow-ups, and drains the outbox.
	Settle func(ctx context.Context) error
}

const patience = time.Minute

// stage is one script's world.
type stage struct {
	discord  *standin.Server
	dir      string
	launch   func(Setup) (Bot, error)
	patience time.Duration
	bot      *Bot // nil while stopped
	props    props
	reader   reader
	options  options

	channels map[string]*standin.Channel
	channel  *standin.Channel
	inDM     bool

	people     map[string]*standin.Action // each one's last action
	last       *standin.Action
	held       []heldAction
	mark       int // the length of the record when the last action began
	transcript transcript
}

// open starts a Discord and a bot, with their files in dir.
func open(dir string, launch func(Setup) (Bot, error), with ...Option) (*stage, error) {
	s := &stage{dir: dir, options: newOptions(with), launch: launch, patience: patience, channels: map[string]*standin.Channel{}, people: map[string]*standin.Action{}}
	s.props.now = time.Date(2026, time.December, 25, 10, 0, 0, 0, time.UTC)
	var err error
	s.discord, err = standin.Start(standin.Config{Now: s.props.time, AnswerWithin: patience, Locale: s.options.locale, Inspect: spec.Check})
	if err != nil {
		return nil, err
	}
	s.reader = reader{s.discord}
	s.channel = s.channelNamed("table")
	if err := s.do("start", line{}); err != nil {
		s.close()
		return nil, fmt.Errorf("%w\n%s", err, s.props.logged())
	}
	return s, nil
}

func (s *stage) close() {
	if s.bot != nil {
		s.bot.Stop()
	}
	s.discord.Close()
}

func (s *stage) dbPath() string { return filepath.Join(s.dir, "jehu.db") }

// wait runs something that waits, and gives it up after the time limit patience.
func (s *stage) wait(what string, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), s.patience)
	defer cancel()
	if err := run(ctx); err != nil {
		return fmt.Errorf("waiting for %s: %w", what, err)
	}
	return nil
}

// begin marks the start of an action.
func (s *stage) begin() { s.mark = len(s.discord.Record()) }

func (s *stage) start() error {
	if s.bot != nil {
		return errors.New("the bot is already running")
	}
	s.begin()
	bot, err := s.launch(Setup{
		APIURL: s.discord.URL(), Token: s.discord.Token(), DBPath: s.dbPath(),
		Now: s.props.hostTime, Steady: s.props.time, NextDie: s.props.nextDie, Log: &s.props,
	})
	if err != nil {
		return fmt.Errorf("starting the bot: %w", err)
	}
	s.bot = &bot
	return s.connected()
}

func (s *stage) connected() error {
	if err := s.wait("the bot to connect", s.discord.WaitReady); err != nil {
		return err
	}
	return s.settle()
}

func (s *stage) stop() error {
	if s.bot == nil {
		return errStopped
	}
	s.bot.Stop()
	s.bot = nil
	s.discord.Disrupt(standin.Drop)
	return nil
}

func (s *stage) restart() error {
	if err := s.stop(); err != nil {
		return err
	}
	return s.start()
}

func (s *stage) reconnect() error {
	if s.bot == nil {
		return errStopped
	}
	s.begin()
	s.discord.Disrupt(standin.Drop)
	return s.connected()
}

func (s *stage) settle() error {
	if s.bot == nil {
		return nil
	}
	return s.wait("the bot to settle", s.bot.Settle)
}

// check reports what fails a script at any point.
func (s *stage) check() (err error) {
	if violations := s.discord.Violations(); len(violations) > 0 {
		return fmt.Errorf("the bot broke Discord's rules:\n%s", strings.Join(violations, "\n"))
	}
	s.props.with(func() { err = s.props.badDice })
	return err
}

// finish reports what a script may not leave behind.
func (s *stage) finish() (err error) {
	s.props.with(func() {
		if len(s.props.dice) > 0 {
			err = fmt.Errorf("queued dice were never rolled: %v", s.props.dice)
		}
	})
	if len(s.held) > 0 {
		err = errors.Join(err, errors.New("a held action was never released"))
	}
	return errors.Join(err, s.clearFaults())
}
