package standin

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"
)

type nonce struct {
	message *Message
	at      time.Time
}

// post gives a new message its id and shows it.
func (s *Server) post(c *Channel, m Message) *Message {
	m.ID, m.ChannelID, m.At = s.nextID(), c.ID, s.config.Now()
	c.messages = append(c.messages, &m)
	if s.config.Forget {
		c.trim()
	}
	s.note(Entry{Kind: Posted, Message: m})
	if m.AuthorID == BotID && m.OnlyFor != "" {
		s.gateway.dispatch(s.messageEvent(m))
	}
	return &m
}

// draft is an empty message from the bot.
func (c *Channel) draft() Message {
	m := Message{AuthorID: BotID}
	if c.recipient != nil {
		m.OnlyFor = c.recipient.ID
	}
	return m
}

func (s *Server) edit(m *Message, p payload, uploads map[string]File) *apiError {
	if m.Deleted {
		return unknownMessage()
	}
	revised, refused := s.revise(*m, p, uploads)
	if refused != nil {
		return refused
	}
	if p.Flags&ephemeralFlag != 0 && m.OnlyFor == "" {
		s.violate("what was meant to be private went into a public message, whose visibility can't change")
	}
	revised.Edited = !m.Loading
	*m = revised
	s.note(Entry{Kind: Edited, Message: revised})
	return nil
}

func (c *Channel) checkSend(p payload, files int) *apiError {
	needs := SendMessages
	if c.Parent != nil {
		needs = SendMessagesInThreads
	}
	if files > 0 {
		needs |= AttachFiles
	}
	if len(valueOr(p.Embeds, nil)) > 0 {
		needs |= EmbedLinks
	}
	switch {
	case c.kind == forumChannel:
		return refuse(http.StatusBadRequest, 40058, "Cannot send messages in a forum").blame("a message was sent to a forum, not to a post")
	case c.recipient != nil && c.recipient.noDMs:
		return refuse(http.StatusForbidden, 50007, "Cannot send messages to this user")
	case c.permissions()&needs != needs:
		return missingPermissions()
	case c.locked:
		return threadLocked()
	case p.Flags&ephemeralFlag != 0:
		return invalid("a channel message can't be ephemeral")
	}
	return text("nonce", string(p.Nonce), 0, 25)
}

func (s *Server) sendMessage(c *call) (any, *apiError) {
	var p payload
	if refused := c.decode(&p); refused != nil {
		return nil, refused
	}
	if c.action != nil && c.action.user.noDMs {
		c.action.disturbed = true
	}
	if refused := c.channel.checkSend(p, len(c.files)); refused != nil {
		return nil, refused
	}
	if earlier, ok := s.nonces.Get(string(p.Nonce)); ok && p.EnforceNonce && s.config.Now().Sub(earlier.at) < s.config.NonceWindow {
		if earlier.message.Deleted {
			return nil, unknownMessage()
		}
		return s.messageJSON(*earlier.message), nil
	}
	m, refused := s.revise(c.channel.draft(), p, c.files)
	if refused != nil {
		return nil, refused
	}
	m.Pinged = pinged(m, p, "users", "roles", "everyone")
	c.channel.archived = false
	posted := s.post(c.channel, m)
	if p.Nonce != "" {
		s.nonces.Add(string(p.Nonce), nonce{posted, posted.At})
	}
	if c.action != nil {
		c.action.show(posted)
		c.action.answer(c.At)
	}
	return s.messageJSON(*posted), nil
}

// message is the one that the path names. Ephemeral ones are out of reach.
func (c *call) message() (*Message, *apiError) {
	m := c.channel.find(c.http.PathValue("message"))
	switch {
	case m == nil:
		return nil, unknownMessage()
	case m.Ephemeral:
		return nil, unknownMessage().blame("an ephemeral message was addressed through its channel")
	case c.Route == Edit && m.AuthorID != BotID:
		return nil, refuse(http.StatusForbidden, 50005, "Cannot edit a message authored by another user").blame("the message is not the bot's")
	}
	return m, nil
}

func (s *Server) editMessage(c *call) (any, *apiError) {
	var p payload
	m, refused := c.message()
	if refused := cmp.Or(refused, c.decode(&p)); refused != nil {
		return nil, refused
	}
	switch {
	case c.channel.archived:
		return nil, threadArchived()
	case c.channel.locked:
		return nil, threadLocked()
	case len(c.files) > 0 && c.channel.permissions()&AttachFiles == 0:
		return nil, missingPermissions()
	}
	refused = s.edit(m, p, c.files)
	return s.messageJSON(*m), refused
}

func (s *Server) deleteMessage(c *call) (any, *apiError) {
	m, refused := c.message()
	if refused != nil {
		return nil, refused
	}
	if c.channel.archived {
		return nil, threadArchived()
	}
	c.channel.remove(m.ID)
	return nil, nil
}

func (s *Server) getMessage(c *call) (any, *apiError) {
	if c.channel.permissions()&ReadMessageHistory == 0 {
		return nil, missingAccess()
	}
	m, refused := c.message()
	if refused != nil {
		return nil, refused
	}
	return s.readJSON(c.channel, *m), nil
}

// getHistory answers newest first. With after, the page is the oldest that follow it.
func (s *Server) getHistory(c *call) (any, *apiError) {
	query := c.http.URL.Query()
	limit, _ := strconv.Atoi(cmp.Or(query.Get("limit"), "50"))
	if refused := count("limit", limit, 1, 100); refused != nil {
		return nil, refused
	}
	var found []*Message
	after, before := idValue(query.Get("after")), idValue(query.Get("before"))
	for _, m := range c.channel.messages {
		if id := idValue(m.ID); !m.Ephemeral && id > after && (before == 0 || id < before) {
			found = append(found, m)
		}
	}
	if query.Has("after") {
		found = found[:min(limit, len(found))]
	}
	page := []wireMessage{}
	for _, m := range slices.Backward(found) {
		if len(page) < limit && c.channel.permissions()&ReadMessageHistory != 0 {
			page = append(page, s.readJSON(c.channel, *m))
		}
	}
	return page, nil
}
