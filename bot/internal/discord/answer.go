package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

var (
	createCallback = route{method: http.MethodPost, template: "/interactions/{id}/{token}/callback", byInteraction: true}
	// createAndShow is createCallback, answered with the message that it made.
	createAndShow  = route{method: http.MethodPost, template: "/interactions/{id}/{token}/callback?with_response=true", byInteraction: true}
	editOriginal   = route{method: http.MethodPatch, template: "/webhooks/{app}/{token}/messages/@original", byInteraction: true}
	createFollowUp = route{method: http.MethodPost, template: "/webhooks/{app}/{token}", byInteraction: true}
)

const (
	ephemeral = discordgo.MessageFlagsEphemeral
	// Files larger than slowUpload may not upload within the time for a first
	// response, so their reply is deferred.
	slowUpload = 256 << 10
)

// exchange answers one interaction.
type exchange struct {
	*dispatcher
	in          interaction
	deadline    time.Time // for the first response
	tokenLimits limits    // which end with the exchange
}

func (d *dispatcher) interact(event []byte, arrived time.Time) {
	x := &exchange{dispatcher: d, deadline: arrived.Add(d.timing.Answer)}
	err := json.Unmarshal(event, &x.in)
	r, whole := x.in.request()
	if err != nil || !whole {
		d.log.Warn("ignored an interaction that can't be read")
		return
	}
	repeated, _ := d.seen.ContainsOrAdd(r.ID, struct{}{})
	if repeated {
		return
	}
	d.clock.noteEvent(r.ID.Time())
	r.Expired = d.expired(r.ID)
	if r.Kind == chat.Suggest {
		// Suggestions can't be deferred, so late ones become none.
		reply, inTime := x.await(r, arrived, func() { x.suggest(nil) })
		d.reportSent(reply, inTime && x.suggest(reply.Choices) && reply.Kind == chat.Suggestions)
		return
	}
	r.Place.CommandsOnly = x.commandsOnly(r.Place)
	r.Place.Outside = x.outside(r.Place)
	reply, inTime := x.await(r, arrived, x.postpone)
	if inTime {
		d.reportSent(reply, x.answer(reply, r.OnPanel))
	} else {
		d.reportSent(reply, x.answerLate(reply))
	}
	for _, aside := range reply.Asides {
		x.privately(aside, x.followUp)
	}
}

// await runs the handler. If that takes too long, stall has given the first
// response by the time that await returns.
func (x *exchange) await(r chat.Request, arrived time.Time, stall func()) (reply chat.Reply, inTime bool) {
	stalled := make(chan struct{})
	late := time.AfterFunc(x.timing.Defer-time.Since(arrived), func() {
		defer close(stalled)
		stall()
	})
	reply = x.handle(r)
	inTime = late.Stop()
	if !inTime {
		<-stalled
	}
	return reply, inTime
}

// answer reports whether the reply went as its kind asked.
func (x *exchange) answer(reply chat.Reply, onPanel bool) bool {
	m := reply.Message
	switch {
	case reply.Kind == chat.ShowForm:
		return x.orSay(x.line(x.in.Locale, apology), x.callback(discordgo.InteractionResponseModal, newForm(reply.Form), nil))
	case reply.Kind == chat.Public:
		return x.orSay(x.inPlaceOf(m), x.callback(discordgo.InteractionResponseChannelMessageWithSource, newMessage(m, 0), m.Files))
	case reply.Kind == chat.Update && onPanel:
		return x.privately(m, x.update)
	case size(m.Files) > slowUpload:
		x.postpone()
		return x.answerLate(reply)
	default:
		return x.privately(m, x.whisper)
	}
}

// answerLate fills in the private placeholder that postpone left.
func (x *exchange) answerLate(reply chat.Reply) bool {
	switch reply.Kind {
	case chat.Public:
		x.privately(x.inPlaceOf(reply.Message), x.fillIn)
		return false
	case chat.ShowForm:
		x.privately(x.line(x.in.Locale, formLate), x.fillIn)
		return false
	default:
		return x.privately(reply.Message, x.fillIn)
	}
}

// privately is sendOrSimplify for what only the asker sees.
func (x *exchange) privately(m chat.Message, send func(chat.Message) *failure) bool {
	return x.sendOrSimplify(m, x.in.Locale, func(m chat.Message) *failure { return send(x.clickable(m, x.in.place())) })
}

// inPlaceOf is what the asker gets in private for a public reply that can't go.
// No outbox reaches a foreign place, so there it is the reply itself.
func (x *exchange) inPlaceOf(public chat.Message) chat.Message {
	if x.in.foreign() {
		return public
	}
	return x.line(x.in.Locale, onItsWay)
}

// orSay reports whether a callback worked. If Discord refused it, the asker
// is told something else in private.
func (x *exchange) orSay(instead chat.Message, f *failure) bool {
	if f == nil {
		return true
	}
	x.undelivered(f)
	if !f.passes() && !f.spent() {
		x.privately(instead, x.whisper)
	}
	return false
}

func (x *exchange) suggest(choices []chat.Choice) bool {
	offered := newChoices(choices[:min(len(choices), chat.MaxChoices)], focusedType(x.in.Data.Options))
	f := x.callback(discordgo.InteractionApplicationCommandAutocompleteResult, map[string][]choice{"choices": offered}, nil)
	if f != nil {
		x.undelivered(f)
	}
	return f == nil
}

// postpone always defers as a new private message. Deferring as an update
// would make the message to edit the one that was pressed, a public card too.
func (x *exchange) postpone() {
	private := map[string]discordgo.MessageFlags{"flags": ephemeral}
	if f := x.callback(discordgo.InteractionResponseDeferredChannelMessageWithSource, private, nil); f != nil {
		x.undelivered(f)
	}
}

func (x *exchange) whisper(m chat.Message) *failure {
	var made struct {
		Resource struct {
			Message sentMessage `json:"message"`
		} `json:"resource"`
	}
	q := x.callbackCall(discordgo.InteractionResponseChannelMessageWithSource, newMessage(m, ephemeral), m.Files)
	if len(m.Claims) > 0 {
		q.route, q.into, q.optional = createAndShow, &made, true
	}
	f := x.respond(q)
	x.showed(x.working, x.original(made.Resource.Message.ID, m))
	return f
}

func (x *exchange) update(m chat.Message) *failure {
	body := newMessage(m, 0)
	if body.Attachments == nil {
		body.Attachments = []upload{} // or the panel's old files would stay
	}
	f := x.callback(discordgo.InteractionResponseUpdateMessage, body, m.Files)
	shown := x.updated(m)
	if f != nil {
		shown.id = 0 // The panel still says what it did.
	}
	x.showed(x.working, shown)
	return f
}

func (x *exchange) fillIn(m chat.Message) *failure {
	id, f := x.sendByToken(editOriginal, m, 0)
	x.showed(x.working, x.original(id, m))
	return f
}

func (x *exchange) followUp(m chat.Message) *failure {
	id, f := x.sendByToken(createFollowUp, m, ephemeral)
	x.showed(x.working, x.followedUp(id, m))
	return f
}

// sendByToken sends a message after the first response. Its id is 0 if Discord did not say.
func (x *exchange) sendByToken(to route, m chat.Message, flags discordgo.MessageFlags) (chat.Snowflake, *failure) {
	var sent sentMessage
	f := x.retry(x.working, call{
		route: to, args: []string{x.in.App, x.in.Token}, limits: &x.tokenLimits,
		body: newMessage(m, flags), files: m.Files, into: &sent, optional: true,
	})
	return sent.ID, f
}

// callback gives the first response.
func (x *exchange) callback(kind discordgo.InteractionResponseType, data any, files []chat.File) *failure {
	return x.respond(x.callbackCall(kind, data, files))
}

func (x *exchange) callbackCall(kind discordgo.InteractionResponseType, data any, files []chat.File) call {
	return call{route: createCallback, args: []string{x.in.ID.String(), x.in.Token}, files: files, body: struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data any                               `json:"data"`
	}{kind, data}}
}

// respond makes a callback's call. Discord takes only one, so a repeat is
// harmless, and tells whether an unconfirmed attempt got through.
func (x *exchange) respond(q call) *failure {
	// The first attempt is cut short, to leave time for another if it hangs.
	patience := x.timing.Answer / 2
	if len(q.files) > 0 {
		patience = x.timing.Request
	}
	ctx, cancel := context.WithTimeout(x.working, patience)
	f := x.do(ctx, q)
	cancel()

	unconfirmed := false
	for attempt := 0; f != nil && f.passes(); attempt++ {
		pause := max(f.Wait, x.timing.Retry<<attempt)
		// One repeat is worth making even late, to learn what happened.
		if time.Until(x.deadline) < pause && (unconfirmed || f.Cause == chat.Limited) {
			break
		}
		unconfirmed = unconfirmed || f.Cause == chat.Passing
		time.Sleep(pause)
		f = x.do(x.working, q)
		if f != nil && f.code == codeAcknowledged && unconfirmed {
			return nil
		}
	}
	return f
}

func size(files []chat.File) int {
	total := 0
	for _, f := range files {
		total += len(f.Data)
	}
	return total
}
