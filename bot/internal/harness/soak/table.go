package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	// think is the longest wait before an action.
	think = 300 * time.Millisecond
	// patience is how long people wait for a post before they prod the bot.
	patience = time.Second
)

// table is the people of one channel. They act one at a time, and try again
// whatever got no answer. They believe every answer, so an order that the bot
// has lost is never sent again.
type table struct {
	*program.Race
	ledger
	storm  *storm
	random *rand.Rand

	// The lurker is never seated, and the villain sometimes is.
	lurker, villain *secret
	scenes          int
	// read is how much of the stand-in's record they have looked through.
	read int
	// round is the one that they take to be open, and standing the orders sealed in it.
	round    round
	standing map[standin.Client]*order
	// visited has a GM in each channel of the campaigns that lifecycle made.
	visited []standin.Client
}

// act is something that a person can do more than once.
type act func() (*standin.Action, error)

func slash(person standin.Client, command string) act {
	return func() (*standin.Action, error) { return person.Slash(command) }
}

func isRefusal(reply standin.Reply) bool { return strings.Contains(program.Text(reply), "🚫") }

// try acts once, and waits for the answer or the bot's death. Either way, the
// action can't take effect later.
func (t *table) try(ctx context.Context, do act) (reply standin.Reply, answered bool, err error) {
	time.Sleep(time.Duration(t.random.Int64N(int64(think))))
	action, alive, err := t.storm.send(do)
	if err != nil {
		return reply, false, err
	}
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(alive, cancel)()
	_, _ = action.Wait(waiting) // It spares most of the polling.
	answered = program.Until(waiting, func() bool {
		reply = action.Reply()
		return !reply.Arrived.IsZero() && !slices.ContainsFunc(reply.Messages, func(m standin.Message) bool { return m.Loading })
	}) == nil
	// Someone who is told to wait tries again, as if there had been no answer. Edits
	// pile up behind the posts of a bot that keeps dying, and can fill a parked table.
	text := program.Text(reply)
	return reply, answered && !strings.Contains(text, "Slow down") && !strings.Contains(text, "waiting messages"), ctx.Err()
}

// insist acts until there is an answer, and says whether that took several tries.
func (t *table) insist(ctx context.Context, do act) (reply standin.Reply, repeated bool, err error) {
	for ; ; repeated = true {
		if reply, answered, err := t.try(ctx, do); answered || err != nil {
			return reply, repeated, err
		}
	}
}

// ensure does each thing in turn. Only a repeat may be refused: an earlier try took effect.
func (t *table) ensure(ctx context.Context, acts ...act) error {
	for _, do := range acts {
		reply, repeated, err := t.insist(ctx, do)
		if err != nil {
			return err
		}
		if isRefusal(reply) && !repeated {
			return fmt.Errorf("in %s, the bot refused %s", t.round.scene, describe(reply))
		}
	}
	return nil
}

func describe(reply standin.Reply) string {
	return fmt.Sprintf("%q with: %s", reply.Messages[0].Invocation, program.Text(reply))
}

// ask runs a command that asks first, and returns the pressing of its Confirm.
// That takes effect once, however often it is done.
func (t *table) ask(ctx context.Context, person standin.Client, command string) (act, error) {
	question, _, err := t.insist(ctx, slash(person, command))
	if err != nil {
		return nil, err
	}
	return t.pressing(person, question, "Confirm")
}

// pressing returns the pressing of one of a reply's buttons.
func (t *table) pressing(person standin.Client, reply standin.Reply, label string) (act, error) {
	m, button, found := standin.FindButton(reply.Messages, label)
	if !found {
		return nil, fmt.Errorf("%w %s: in %s, the bot answered %s", errNoButton, label, t.round.scene, describe(reply))
	}
	return func() (*standin.Action, error) { return person.Use(m, button.CustomID) }, nil
}

var errNoButton = errors.New("there is no button")

// confirm has the GM run a command that asks first, and say yes.
func (t *table) confirm(ctx context.Context, command string) error {
	yes, err := t.ask(ctx, t.GM, command)
	if err != nil {
		return err
	}
	return t.ensure(ctx, yes)
}

// now is the length of the stand-in's record, which is the audit's clock.
func (t *table) now() int { return len(t.storm.host.Discord.Record()) }

// await waits for a post that holds some text.
func (t *table) await(ctx context.Context, text string) error {
	for {
		waiting, cancel := context.WithTimeout(ctx, patience)
		err := program.Until(waiting, func() bool { return t.posted(text) })
		cancel()
		if err == nil {
			return nil
		}
		if err := t.prod(ctx); err != nil {
			return fmt.Errorf("waiting for %q: %w", text, err)
		}
	}
}

// prod has the bot try a table that a 403 has parked. Any command does that.
func (t *table) prod(ctx context.Context) error { return t.lookForSecrets(ctx, "/character list") }

// prodVisited does the same for the other channels that the table's scripts played in.
func (t *table) prodVisited(ctx context.Context) error {
	for _, gm := range t.visited {
		if _, _, err := t.insist(ctx, slash(gm, "/character list")); err != nil {
			return err
		}
	}
	return nil
}

// posted reads on in the stand-in's record, up to a post in this channel that holds some text.
func (t *table) posted(text string) bool {
	for _, entry := range t.storm.host.Discord.Record()[t.read:] {
		t.read++
		if entry.Message.ChannelID == t.channel && entry.Message.OnlyFor == "" && strings.Contains(wording(entry), text) {
			return true
		}
	}
	return false
}
