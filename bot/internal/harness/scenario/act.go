package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

var errStopped = errors.New("the bot is stopped")

// replayGrace is how long a replay that the bot has read is given to show any
// effect, since a bot may rightly ignore it.
const replayGrace = 50 * time.Millisecond

type heldAction struct {
	who    *standin.User
	action *standin.Action
}

func (s *stage) as(l line) error {
	user, words := s.person(l.args[0]), l.args[1:]
	if words[0] == "again" && len(words) == 1 && !l.not {
		return s.again(user)
	}
	client := standin.Client{User: user, Channel: s.channel, Hold: true}
	if s.inDM {
		client.Channel = user.DM()
	}
	hold := words[0] == "hold" && len(words) > 1
	if hold {
		words = words[1:]
	}
	perform, err := s.verb(client, words)
	if err != nil {
		return err
	}
	var action *standin.Action
	err = errStopped
	if hold || s.bot != nil {
		s.begin()
		action, err = perform()
	}
	switch {
	case l.not && err == nil:
		return fmt.Errorf("%s could do that", user.Name)
	case l.not:
		s.last = nil
		s.transcript.add("(" + err.Error() + ")")
		return nil
	case err != nil:
		return err
	case hold:
		s.held = append(s.held, heldAction{user, action})
		return nil
	}
	return s.deliver(heldAction{user, action})
}

func (s *stage) release(l line) error {
	together := len(l.args) > 0 && l.args[0] == "-together"
	if together {
		l.args = l.args[1:]
	}
	var due []heldAction
	s.held = slices.DeleteFunc(s.held, func(h heldAction) bool {
		if len(l.args) > 0 && h.who != s.person(l.args[0]) {
			return false
		}
		due = append(due, h)
		return true
	})
	s.begin()
	switch {
	case len(due) == 0:
		return errors.New("nothing is held")
	case s.bot == nil:
		return errStopped
	case together:
		return s.deliver(due...)
	}
	for _, h := range due {
		if err := s.deliver(h); err != nil {
			return err
		}
	}
	return nil
}

// deliver sends actions at once, and sees that each is answered.
func (s *stage) deliver(actions ...heldAction) error {
	for _, h := range actions {
		s.transcript.add(h.who.Name + " " + h.action.Did)
		s.last, s.people[strings.ToLower(h.who.Name)] = h.action, h.action
		h.action.Deliver()
	}
	for _, h := range actions {
		if err := s.wait("an answer to "+h.action.Did, s.attempted(h.action, 0)); err != nil {
			return err
		}
	}
	if err := s.settle(); err != nil {
		return err
	}
	for _, h := range actions {
		reply := h.action.Reply()
		loading := slices.ContainsFunc(reply.Messages, func(m standin.Message) bool { return m.Loading })
		if !reply.Disturbed && (reply.Arrived.IsZero() || loading) {
			return fmt.Errorf("%s was left unanswered", h.action.Did)
		}
	}
	return nil
}

// attempted waits for more than a number of attempts to answer.
func (s *stage) attempted(action *standin.Action, before int) func(context.Context) error {
	return func(ctx context.Context) error {
		return s.discord.Await(ctx, func() bool { return action.Reply().Attempts > before })
	}
}

func (s *stage) again(user *standin.User) error {
	action := s.people[strings.ToLower(user.Name)]
	if action == nil {
		return fmt.Errorf("%s has done nothing yet", user.Name)
	}
	if s.bot == nil {
		return errStopped
	}
	s.begin()
	s.last = action
	s.transcript.add(user.Name + " " + action.Did + " (replayed)")
	attempted := s.attempted(action, action.Reply().Attempts)
	action.Deliver()
	if err := s.wait("the bot to read the replay", s.discord.Flush); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), replayGrace)
	defer cancel()
	_ = attempted(ctx)
	return s.settle()
}
