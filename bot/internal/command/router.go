// Package command turns requests into actions and replies. Each slash command
// has a file, whose definition names its handlers and its buttons'. Those of a
// large command are in further files, by subject.
package command

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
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
	Places     *referee.Places
	// Nickname and Emoji do without what Discord doesn't say. Emoji has codes by their names.
	Nickname func(context.Context, chat.GuildID, chat.UserID) string
	Emoji    func(context.Context, chat.GuildID) map[string]string
	// Playable reports whether a channel is known to exist and to take commands, as a forum doesn't.
	Playable func(context.Context, chat.ChannelID) bool
	// Observe is told of each request: "ok", "refused" or "fault", and how long it took.
	Observe func(result string, took time.Duration)
}

// Router is the bot's chat.Handler.
type Router struct {
	Config
	commands map[string]command
	buttons  map[button.Verb]handler
	limiter  *limiter
	forms    *forms
	// The log has a queue of its own, so that no slow download keeps it waiting. That
	// has two turns, so that no one reader keeps another waiting.
	transfers, logs *queue
}

// A handler answers one command or button. Its error is a refusal or a fault.
type handler func(*request) (chat.Reply, error)

func commands() []command {
	return slices.Concat([]command{helpCommand()}, sceneOpeners(), []command{
		sceneCommand(), spendCommand(), pushCommand(), attackCommand(),
		adrenalineCommand(), testCommand(), checkCommand(), characterCommand(), noirCommand(), gmCommand(), tableCommand(), meCommand(),
		rollCommand(), turnCommand(), sayCommand(), recapCommand(), trackCommand(), campaignCommand(),
		notebookCommand(), counterCommand(),
		addToStoryCommand(), revisePostCommand(),
	})
}

// Definitions returns the commands to register.
func Definitions() (definitions []chat.Command) {
	others := lang.Translations()
	for _, c := range commands() {
		definitions = append(definitions, c.definition(c.name, others))
	}
	return definitions
}

// New makes a Router.
func New(cfg Config) *Router {
	r := &Router{
		Config: cfg, limiter: newLimiter(), forms: newForms(), transfers: newQueue(1), logs: newQueue(2),
		commands: map[string]command{},
		buttons:  map[button.Verb]handler{button.Reopen: reopen, button.Cancel: cancel},
	}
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

func cancel(r *request) (chat.Reply, error) { return update(view.Say(r.lang, "reply.cancelled")), nil }

// Handle implements chat.Handler.
func (router *Router) Handle(ctx context.Context, req chat.Request) chat.Reply {
	r := &request{Router: router, ctx: ctx, Request: req, options: req.Options, lang: lang.For(req.Locale), table: req.Place.Channel}
	if req.Kind == chat.Suggest {
		if req.Expired {
			return chat.Reply{Kind: chat.Suggestions}
		}
		return r.suggest()
	}
	if req.Kind == chat.Submit {
		r.dropPastedLabels()
	}
	began, result := time.Now(), "ok"
	reply, err := r.route()
	// Nobody can leave a scene whose thread has been deleted, and nothing else may have noticed.
	if seated, ok := errors.AsType[table.SeatedError](err); ok && router.Places.Check(ctx, seated.Table) == chat.Gone {
		reply, err = r.route()
	}
	if refused := refusal.As(err); refused != nil {
		reply, result = private(view.Refusal(r.lang, r.table, refused)), "refused"
	} else if errors.Is(err, store.ErrRepeat) {
		reply = private(view.Say(r.lang, "reply.repeat"))
	} else if err != nil {
		router.Log.Error("a request failed", "command", req.Command, "button", r.id.Verb, "table", r.table, "err", err)
		reply, result = private(view.Say(r.lang, "fault.notice", faultWords(err))), "fault"
	}
	r.keepForm(&reply, result != "ok")
	unpark(r, &reply)
	illustrate(r, &reply)
	router.Observe(result, time.Since(began))
	return reply
}

// unpark takes a request at a parked table as a reason to try its posts again,
// and adds to the reply why they are held up.
func unpark(r *request, reply *chat.Reply) {
	if r.parked == "" {
		return
	}
	if r.parked == table.ChannelGone {
		if !r.far() {
			r.Places.Returned(r.ctx, r.table)
		}
		return
	}
	r.Referee.Retry(r.table)
	if reply.Kind != chat.ShowForm {
		place := r.Place
		if r.far() {
			place = chat.Place{}
		}
		reply.Asides = append(reply.Asides, view.Parked(r.lang, r.parked, place)...)
	}
}

func faultWords(err error) words.Key {
	switch {
	case errors.Is(err, store.ErrFull):
		return "fault.disk"
	case errors.Is(err, store.ErrLocked):
		return "fault.locked"
	case errors.Is(err, store.ErrDamaged):
		return "fault.damaged"
	case errors.Is(err, store.ErrNewer):
		return "fault.newer"
	}
	return "fault.other"
}

// repeatable reports whether the request counts once however often it is made:
// an order replaces the one before, and a save is answered only once.
func (r *request) repeatable() bool {
	if r.Kind == chat.Slash {
		return r.Command == "spend" || r.Command == "push"
	}
	id, err := button.Parse(r.CustomID)
	return err == nil && slices.Contains([]button.Verb{button.Seal, button.More, button.Narrate, button.Pick, button.Answer}, id.Verb)
}

func (r *request) route() (_ chat.Reply, err error) {
	if r.Expired && !r.repeatable() {
		return chat.Reply{}, refusal.Stale.Say("stale.expired")
	}
	if err := r.limiter.allow(r.User.ID, r.Now()); err != nil {
		return chat.Reply{}, err
	}
	switch r.Kind {
	case chat.Text:
		return directText(r)
	case chat.Slash, chat.OnMessage:
		cmd, known := r.commands[r.Command]
		if !known || cmd.onMessage() != (r.Target != nil) {
			return chat.Reply{}, refusal.Unknown.Say("reply.unknown_command")
		}
		if err := r.checkTableless(); err != nil {
			return chat.Reply{}, err
		}
		if r.Place.DM() && !cmd.inDM && !r.tableless() {
			return chat.Reply{}, refusal.Illegal.Say("reply.not_in_dm")
		}
		return cmd.run(r)
	}
	r.id, err = button.Parse(r.CustomID)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := r.checkTableless(); err != nil {
		return chat.Reply{}, err
	}
	press, known := r.buttons[r.id.Verb]
	r.table = cmp.Or(r.id.Table, r.table)
	if !known || (r.far() && !r.OnPanel) {
		return chat.Reply{}, refusal.Stale.Say("stale.elsewhere")
	}
	return returningToPanel(r, press)
}
