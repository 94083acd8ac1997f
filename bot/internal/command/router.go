// Package command turns requests into actions and replies. Each slash command
// has a file, with its definition beside its handlers and its buttons'.
package command

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/store"
)

// Config is what a Router works with.
type Config struct {
	Referee *referee.Referee
	Log     *slog.Logger
	Now     func() time.Time
	// Fetch downloads an attachment, or refuses it.
	Fetch func(ctx context.Context, a chat.Attachment, maxBytes int) ([]byte, error)
	// ServerName is empty if Discord doesn't say.
	ServerName func(context.Context, chat.GuildID) string
	// Observe is told of each request: "ok", "refused" or "fault", and how long it took.
	Observe func(result string, took time.Duration)
}

// Router is the bot's chat.Handler.
type Router struct {
	Config
	// Referee is Config's, as handlers are to use it.
	Referee  rationed
	commands map[string]command
	buttons  map[button.Verb]handler
	limiter  limiter
}

// A handler answers one command or button. Its error is a refusal or a fault.
type handler func(*call) (chat.Reply, error)

func commands() []command {
	return []command{
		helpCommand(), raceCommand(), chaseCommand(), combatCommand(), sceneCommand(), spendCommand(), pushCommand(), attackCommand(),
		adrenalineCommand(), testCommand(), checkCommand(), characterCommand(), noirCommand(), gmCommand(), tableCommand(), meCommand(),
	}
}

// Definitions returns the commands to register.
func Definitions() (definitions []chat.Command) {
	for _, c := range commands() {
		definitions = append(definitions, c.definition())
	}
	return definitions
}

// New makes a Router.
func New(cfg Config) *Router {
	r := &Router{Config: cfg, Referee: rationed{cfg.Referee}, commands: map[string]command{}, buttons: map[button.Verb]handler{
		button.Cancel: func(*call) (chat.Reply, error) { return update(view.Say("Cancelled. Nothing was changed.")), nil },
	}}
	for _, c := range commands() {
		maps.Copy(r.buttons, c.buttons)
		if c.subs == nil {
			r.commands[c.name] = c
		}
		for _, sub := range c.subs {
			r.commands[c.name+" "+sub.name] = sub
		}
	}
	return r
}

// Handle implements chat.Handler.
func (r *Router) Handle(ctx context.Context, req chat.Request) chat.Reply {
	c := &call{Router: r, ctx: ctx, Request: req, table: req.Place.Channel}
	if req.Kind == chat.Suggest {
		if req.Expired {
			return chat.Reply{Kind: chat.Suggestions}
		}
		return c.suggest()
	}
	began, result := time.Now(), "ok"
	reply, err := c.route()
	if refused := refusal.As(err); refused != nil {
		reply, result = private(view.Refusal(c.table, refused)), "refused"
	} else if errors.Is(err, store.ErrRepeat) {
		reply = private(view.Say("That had already reached me, and it counts once."))
	} else if err != nil {
		r.Log.Error("a request failed", "command", req.Command, "button", c.id.Verb, "table", c.table, "err", err)
		reply, result = private(view.Say("⚠️ %s, so that was **not saved**, and nothing changed. Try again, and tell whoever hosts me if it keeps happening.", faultWords(err))), "fault"
	}
	if c.parked != "" {
		r.Referee.Retry(c.table)
		if reply.Kind != chat.ShowForm {
			place := req.Place
			if c.far() {
				place = chat.Place{}
			}
			reply.Asides = append(reply.Asides, view.Parked(c.parked, place)...)
		}
	}
	r.Observe(result, time.Since(began))
	return reply
}

func faultWords(err error) chat.Markup {
	switch {
	case errors.Is(err, store.ErrFull):
		return "My disk is full"
	case errors.Is(err, store.ErrLocked):
		return "Another program has locked my database"
	case errors.Is(err, store.ErrDamaged):
		return "My database is damaged"
	case errors.Is(err, store.ErrNewer):
		return "This table was saved by a newer version of me"
	}
	return "Something went wrong on my side"
}

// repeatable reports whether the request counts once however often it is made:
// an order replaces the one before, and a save is answered only once.
func (c *call) repeatable() bool {
	if c.Kind == chat.Slash {
		return c.Command == "spend" || c.Command == "push"
	}
	id, err := button.Parse(c.CustomID)
	return err == nil && slices.Contains([]button.Verb{button.Seal, button.More, button.Narrate, button.Pick, button.Answer}, id.Verb)
}

func (c *call) route() (_ chat.Reply, err error) {
	if c.Expired && !c.repeatable() {
		return chat.Reply{}, refusal.Stale.Say("That reached me after Discord had stopped waiting, so I left it alone. Try it again if you still want it.")
	}
	if err := c.limiter.admit(c.User.ID, c.Now()); err != nil {
		return chat.Reply{}, err
	}
	switch c.Kind {
	case chat.Text:
		return directText(c)
	case chat.Slash:
		cmd, known := c.commands[c.Command]
		if !known {
			return chat.Reply{}, refusal.Unknown.Say("I don't know that command. `/help` shows the ones that I do.")
		}
		if c.Place.DM() && !cmd.inDM {
			return chat.Reply{}, refusal.Illegal.Say("That command works at a table. Use it in the table's channel.")
		}
		return cmd.run(c)
	}
	if c.id, err = button.Parse(c.CustomID); err != nil {
		return chat.Reply{}, err
	}
	press, known := c.buttons[c.id.Verb]
	if c.table = cmp.Or(c.id.Table, c.table); !known || (c.table != c.Place.Channel && !c.OnPanel) {
		return chat.Reply{}, refusal.Stale.Say("That button doesn't work here. Try the command instead: `/help` shows how.")
	}
	return press(c)
}
