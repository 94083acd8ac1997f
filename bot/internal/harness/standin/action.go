package standin

import (
	"context"
	"errors"
	"slices"
	"time"
)

// Discord's interaction types, and plain text, which is not an interaction.
const (
	plainText    = 0
	slashCommand = 2
	componentUse = 3
	autocomplete = 4
	formSubmit   = 5
)

// Why an Action got no reply.
var (
	ErrOffline    = errors.New("the bot is offline")
	ErrUnanswered = errors.New("the bot did not respond")
)

// Action is one thing that a person did.
type Action struct {
	ID  string
	Did string // as in "/spend points:3" or "presses Join"

	user        *User
	channel     *Channel
	kind        int
	event       event
	focusedType int
	source      *Message // that held the button
	answered    chan struct{}

	issued    time.Time // by the server's clock
	received  bool
	disturbed bool
	attempts  int
	followUps int
	reply     Reply
	original  *Message
	shown     []*Message
}

// Reply is what an Action has brought so far.
type Reply struct {
	// Callback is the type of the first answer, and 0 for DM text.
	Callback int
	// Messages are those posted or edited in answer, as they are now. For DM
	// text, they are all the bot's DMs before the user's next action.
	Messages    []Message
	Form        *Form
	Suggestions []Choice
	// Dispatched and Arrived are the real times of the event and of the first
	// answer. Arrived is zero without one.
	Dispatched, Arrived time.Time
	// Attempts counts the bot's requests in answer, failed ones too.
	Attempts int
	// Disturbed says that a fault, a replay, an outage or closed DMs excuse an
	// answer that is missing, late or repeated.
	Disturbed bool
}

// Deliver sends a held action to the bot, and its time to answer starts. On
// any other it replays the event, with the same id.
func (a *Action) Deliver() {
	a.user.server.change(a.deliver)
}

func (a *Action) deliver() {
	s := a.user.server
	if a.reply.Dispatched.IsZero() {
		a.reply.Dispatched, a.issued = time.Now(), s.config.Now()
		if a.kind != plainText {
			s.actions.Add(a.token(), a)
		}
	} else {
		a.disturbed = true
	}
	a.user.said = nil
	if a.kind == plainText {
		a.user.said = a
	}
	queued, live := s.gateway.dispatch(a.event)
	a.received = a.received || queued
	a.disturbed = a.disturbed || !live
}

func (a *Action) token() string { return "interaction-token-" + a.ID }

// Wait waits for the first answer. It gives up at once if the event reached no
// session, and for an interaction when its time to answer is over.
func (a *Action) Wait(ctx context.Context) (Reply, error) {
	s := a.user.server
	s.mu.Lock()
	received, left := a.received, s.config.AnswerWithin-time.Since(a.reply.Dispatched)
	s.mu.Unlock()
	if !received {
		return a.Reply(), ErrOffline
	}
	var over <-chan time.Time
	if a.kind != plainText {
		over = time.After(left)
	}
	select {
	case <-a.answered:
	case <-over:
	case <-ctx.Done():
	case <-s.closed:
	}
	reply := a.Reply()
	if reply.Arrived.IsZero() {
		return reply, errors.Join(ErrUnanswered, ctx.Err())
	}
	return reply, nil
}

// Reply does not wait.
func (a *Action) Reply() Reply {
	a.user.server.mu.Lock()
	defer a.user.server.mu.Unlock()
	reply := a.reply
	reply.Attempts, reply.Disturbed = a.attempts, a.disturbed
	for _, m := range a.shown {
		if !m.Deleted {
			reply.Messages = append(reply.Messages, *m)
		}
	}
	return reply
}

func (a *Action) show(m *Message) {
	if !slices.Contains(a.shown, m) {
		a.shown = append(a.shown, m)
	}
}

func (a *Action) answer(at time.Time) {
	if a.reply.Arrived.IsZero() {
		a.reply.Arrived = at
		close(a.answered)
	}
}
