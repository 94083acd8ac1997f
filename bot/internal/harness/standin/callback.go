package standin

import (
	"net/http"
	"slices"
	"strings"
	"time"
)

// The types of callback, which Reply reports.
const (
	NewMessage    = 4
	DeferMessage  = 5
	DeferUpdate   = 6
	UpdateMessage = 7
	Suggestions   = 8
	ShowForm      = 9
)

const (
	tokenLife = 15 * time.Minute
	// foreignFollowUps is how many follow-ups Discord allows in a place where only
	// the user has installed the app.
	foreignFollowUps = 5
)

func (a *Action) accepts(callback int) bool {
	switch callback {
	case NewMessage, DeferMessage:
		return a.kind != autocomplete
	case DeferUpdate, UpdateMessage:
		return a.source != nil
	case Suggestions:
		return a.kind == autocomplete
	case ShowForm:
		return a.kind == slashCommand || a.kind == componentUse
	}
	return false
}

// unlessDisturbed blames the bot only if nothing excuses it.
func (a *Action) unlessDisturbed(e *apiError, breach string) *apiError {
	if a.disturbed {
		return e
	}
	return e.blame("%s: %s", a.Did, breach)
}

func (s *Server) callback(c *call) (any, *apiError) {
	var body struct {
		Type int     `json:"type"`
		Data payload `json:"data"`
	}
	if refused := c.decode(&body); refused != nil {
		return nil, refused
	}
	a, unknown := c.action, refuse(http.StatusNotFound, 10062, "Unknown interaction")
	switch {
	case a == nil || a.ID != c.http.PathValue("id"):
		return nil, unknown.blame("no such interaction")
	case a.reply.Callback != 0:
		return nil, a.unlessDisturbed(refuse(http.StatusBadRequest, 40060, "Interaction has already been acknowledged."), "answered twice")
	case time.Since(a.reply.Dispatched) > s.config.AnswerWithin:
		return nil, a.unlessDisturbed(unknown, "answered late")
	case !a.accepts(body.Type):
		return nil, invalid("%s: callback type %d does not fit", a.Did, body.Type)
	case a.channel.gone():
		return nil, unknownChannel()
	case a.channel.locked && a.channel.archived:
		a.disturbed = true
		return nil, threadArchived()
	}
	if refused := s.respond(a, body.Type, body.Data, c.files); refused != nil {
		return nil, refused
	}
	a.reply.Callback = body.Type
	a.answer(c.At)
	if c.http.URL.Query().Get("with_response") != "true" {
		return nil, nil
	}
	resource := object{"type": body.Type}
	if a.original != nil {
		resource["message"] = s.messageJSON(*a.original)
	}
	return object{"interaction": object{"id": a.ID, "type": a.kind}, "resource": resource}, nil
}

func (s *Server) respond(a *Action, callback int, p payload, files map[string]File) (refused *apiError) {
	private := Message{ChannelID: a.channel.ID, OnlyFor: a.user.ID}
	switch callback {
	case NewMessage:
		a.original, refused = s.postReply(a, p, files)
	case DeferMessage:
		if p.Flags&^ephemeralFlag != 0 {
			return invalid("a deferral takes no flag but 64")
		}
		m := a.draft(p.Flags)
		m.Loading = true
		a.original = s.post(a.channel, m)
		a.show(a.original)
	case DeferUpdate:
		a.original = a.source
	case UpdateMessage:
		refused = s.edit(a.source, p, files)
		if refused == nil {
			a.original = a.source
			a.show(a.source)
		}
	case Suggestions:
		if p.Choices == nil {
			return invalid("suggestions have no choices array")
		}
		refused = checkChoices(*p.Choices, a.focusedType)
		if refused == nil {
			a.reply.Suggestions = *p.Choices
			s.note(Entry{Kind: Suggested, Message: private, Suggestions: *p.Choices})
		}
	case ShowForm:
		form := Form{CustomID: p.CustomID, Title: p.Title, Rows: valueOr(p.Rows, nil)}
		refused = checkForm(form)
		if refused == nil {
			a.reply.Form, a.user.form = &form, a
			s.note(Entry{Kind: FormShown, Message: private, Form: form})
		}
	}
	return refused
}

func (a *Action) draft(flags int) Message {
	m := a.channel.draft()
	m.ActionID = a.ID
	if flags&ephemeralFlag != 0 {
		m.Ephemeral, m.OnlyFor = true, a.user.ID
	}
	if a.kind == slashCommand && a.original == nil && strings.HasPrefix(a.Did, "/") {
		m.Invocation, m.InvokerID = a.Did, a.user.ID
	}
	return m
}

func (s *Server) postReply(a *Action, p payload, files map[string]File) (*Message, *apiError) {
	m, refused := s.revise(a.draft(p.Flags), p, files)
	if refused != nil {
		return nil, refused
	}
	m.Pinged = pinged(m, p, "users")
	posted := s.post(a.channel, m)
	a.show(posted)
	return posted, nil
}

// checkToken admits a request on an interaction's webhook.
func (s *Server) checkToken(a *Action) *apiError {
	unknown := refuse(http.StatusNotFound, 10015, "Unknown Webhook")
	switch {
	case a == nil:
		return unknown.blame("no such interaction")
	case a.reply.Callback == 0:
		return a.unlessDisturbed(unknown, "followed up before an answer")
	case s.config.Now().Sub(a.issued) >= tokenLife:
		return refuse(http.StatusUnauthorized, 50027, "Invalid Webhook Token").blame("%s: the token has expired", a.Did)
	case a.channel.gone():
		return unknownChannel()
	}
	return nil
}

func (s *Server) followUp(c *call) (any, *apiError) {
	var p payload
	if refused := s.checkToken(c.action); refused != nil {
		return nil, refused
	}
	if refused := c.decode(&p); refused != nil {
		return nil, refused
	}
	if m := c.action.original; m != nil && m.Loading && !m.Deleted {
		refused := s.edit(m, p, c.files)
		return s.messageJSON(*m), refused
	}
	if c.action.channel.foreign() && c.action.followUps == foreignFollowUps {
		return nil, refuse(http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages").blame("a sixth follow-up")
	}
	m, refused := s.postReply(c.action, p, c.files)
	if refused != nil {
		return nil, refused
	}
	c.action.followUps++
	return s.messageJSON(*m), nil
}

// webhookMessage gets, edits or deletes @original or a follow-up.
func (s *Server) webhookMessage(c *call) (any, *apiError) {
	a := c.action
	if refused := s.checkToken(a); refused != nil {
		return nil, refused
	}
	var m *Message
	id := c.http.PathValue("message")
	if i := slices.IndexFunc(a.shown, func(m *Message) bool { return m.ID == id }); i >= 0 {
		m = a.shown[i]
	} else if id == "@original" {
		m = a.original
	}
	if m == nil || m.Deleted {
		return nil, unknownMessage()
	}
	switch c.Method {
	case http.MethodDelete:
		a.channel.remove(m.ID)
		return nil, nil
	case http.MethodPatch:
		var p payload
		if refused := c.decode(&p); refused != nil {
			return nil, refused
		}
		if refused := s.edit(m, p, c.files); refused != nil {
			return nil, refused
		}
		a.show(m)
	}
	return s.messageJSON(*m), nil
}
