package command

import (
	"context"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

// request is a chat.Request being answered. Its methods are what any handler may
// need. A helper of one subject is a plain function in that subject's file.
type request struct {
	*Router
	chat.Request
	options
	ctx context.Context
	// lang is the language of its private replies.
	lang *lang.Language
	// table is the one that the request is for. From a DM, that is not its channel.
	table chat.ChannelID
	// id is the button's, menu's or form's.
	id button.ID
	// portraits are the pictures that it brings, once a handler has taken them in.
	portraits []portrait.Picture
	// parked is why the table's posts are held up, once a handler has read it.
	parked table.Blockage
	// asForm, if set, holds what a command was given, for a refusal to offer as a form.
	asForm *chat.Form
}

// who is the character that the request names, by its option or its button.
func (r *request) who() sheet.Ref { return sheet.Ref{Name: r.text("character"), ID: r.id.Who} }

// target is whom the request aims at, by its option or its button.
func (r *request) target() sheet.Ref { return sheet.Ref{Name: r.text("target"), ID: r.id.Target} }

// chosen is the menu's one value.
func (r *request) chosen() string {
	if len(r.Values) == 0 {
		return ""
	}
	return r.Values[0]
}

// chosenNumber is the menu's value as a number, or 0.
func (r *request) chosenNumber() int {
	n, _ := strconv.Atoi(r.chosen())
	return max(n, 0)
}

func (r *request) visit() referee.Visit {
	return referee.Visit{Table: r.table, User: r.User, Place: r.Place, ID: r.ID, Shown: r.shown(), Portraits: r.portraits}
}

// shown is when the request's button or form was made. It is 0 for one that
// means the same at any table, or whose epoch no other table has.
func (r *request) shown() chat.Snowflake {
	switch verb := r.id.Verb; {
	case verb == button.Edit:
		return r.id.Epoch
	case r.id.Epoch != 0, verb == button.Help, verb == button.Claim, verb == button.Detective:
		return 0
	}
	return r.Shown
}

// far reports whether the request comes from somewhere other than its table.
func (r *request) far() bool { return r.table != r.Place.Channel }

func (r *request) look() (table.Seen, error) {
	if r.tableless() {
		return table.New(r.table, table.Setup{}).SeenBy(r.User), nil
	}
	seen, err := r.Referee.Look(r.ctx, r.visit())
	if err == nil {
		r.parked = seen.Clock.Parked
	}
	return seen, err
}

// show answers privately from the table as it is, and changes nothing.
func (r *request) show(render func(table.Seen) ([]chat.Message, error)) (chat.Reply, error) {
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	messages, err := render(seen)
	if err != nil {
		return chat.Reply{}, err
	}
	return update(messages), nil
}

// showInRound is show for a button that is good for one lobby or round.
func (r *request) showInRound(render func(table.Seen) ([]chat.Message, error)) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		if err := r.checkEpoch(s.Open); err != nil {
			return nil, err
		}
		return render(s)
	})
}

// openForm opens a form, made from the table as it is.
func (r *request) openForm(form func(table.Seen) (chat.Form, error)) (chat.Reply, error) {
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	f, err := form(seen)
	return showForm(f), err
}

// checkEpoch refuses a button from another lobby or round. A command has none.
func (r *request) checkEpoch(o *table.Open) error {
	if r.id.Verb == "" {
		return nil
	}
	return o.CheckEpoch(r.id.Epoch)
}

// inRound guards an action with checkEpoch.
func (r *request) inRound(do func(*table.Action) error) func(*table.Action) error {
	return guarded(func(a *table.Action) error { return r.checkEpoch(a.Open) }, do)
}

// guarded does an action only if a check passes.
func guarded(check, do func(*table.Action) error) func(*table.Action) error {
	return func(a *table.Action) error {
		if err := check(a); err != nil {
			return err
		}
		return do(a)
	}
}

func (r *request) commit(v referee.Visit, do func(*table.Action) error) (referee.Outcome, error) {
	outcome, err := r.Referee.Act(r.ctx, v, do)
	r.parked = outcome.Parked
	if err == nil {
		rememberLanguage(r)
	}
	return outcome, err
}

// act commits an action, and answers privately whatever it announces.
func (r *request) act(do func(*table.Action) error) (chat.Reply, error) {
	return r.report(r.commit(r.visit(), do))
}

// announce is act for a command whose options are no secret. What it announces
// is the command's own public reply.
func (r *request) announce(do func(*table.Action) error) (chat.Reply, error) {
	return r.report(r.commit(r.aloud(), do))
}

func (r *request) aloud() referee.Visit {
	v := r.visit()
	v.Aloud = r.Kind == chat.Slash && !r.far()
	return v
}

// actAndShow commits an action, and answers privately from the table as it then is.
func (r *request) actAndShow(do func(*table.Action) error, render func(*lang.Language, table.Seen) []chat.Message) (chat.Reply, error) {
	outcome, err := r.commit(r.visit(), do)
	if err != nil {
		return chat.Reply{}, err
	}
	messages := render(r.lang, outcome.Seen)
	if len(outcome.Told) > 0 {
		messages = append(messages, view.Lines(r.lang, outcome.Told...)...)
	}
	return update(append(messages, view.OfferToBring(r.lang, r.table, outcome.KeptHere)...)), nil
}

// roundAction is the handler of what needs no option, and has a button on a lobby's or a round's card.
func roundAction(do func(*table.Action) error) handler {
	return func(r *request) (chat.Reply, error) { return r.announce(r.inRound(do)) }
}

// report tells the actor what came of an action.
func (r *request) report(o referee.Outcome, err error) (chat.Reply, error) {
	if err != nil {
		return chat.Reply{}, err
	}
	var own []chat.Message
	if len(o.Rolls) > 0 {
		own = view.Rolls(r.lang, o.Rolls)
	}
	if len(o.Told) > 0 {
		own = append(own, view.Lines(r.lang, o.Told...)...)
	}
	if len(own) == 0 && len(o.Gathered) > 0 {
		own = view.Gathered(r.lang, o.Seen, o.Gathered)
	}
	if len(own) == 0 && o.Aloud == nil {
		own = r.receipt(o)
	} else if o.Secretly && o.Aloud == nil {
		own = append(view.Lines(r.lang, o.Unposted...), own...)
	}
	own = append(own, view.OfferToBring(r.lang, r.table, o.KeptHere)...)
	if o.Aloud != nil {
		return chat.Reply{Kind: chat.Public, Message: *o.Aloud, Asides: own, OnSent: o.OnSent}, nil
	}
	return update(own), nil
}

// receipt answers an action that had nothing else to tell its actor.
func (r *request) receipt(o referee.Outcome) []chat.Message {
	if len(o.Unposted) > 0 {
		return view.Lines(r.lang, o.Unposted...)
	}
	return view.Say(r.lang, "reply.posted", o.Seen.Channel)
}

func private(messages []chat.Message) chat.Reply {
	return chat.Reply{Message: messages[0], Asides: messages[1:]}
}

// update replaces the panel that was pressed, and is otherwise private.
func update(messages []chat.Message) chat.Reply {
	reply := private(messages)
	reply.Kind = chat.Update
	return reply
}

func showForm(form chat.Form) chat.Reply { return chat.Reply{Kind: chat.ShowForm, Form: form} }

// checkPostable refuses to begin what could never be posted.
func (r *request) checkPostable() error {
	if r.Place.Locked && len(r.Place.Missing) == 0 {
		return refusal.Forbidden.Say("lobby.locked")
	}
	if obstacle := view.Obstacle(r.Place); !obstacle.IsZero() {
		return refusal.Forbidden.Saying(obstacle)
	}
	return nil
}

func (r *request) ifPostable(do func(*table.Action) error) func(*table.Action) error {
	return guarded(func(*table.Action) error { return r.checkPostable() }, do)
}
