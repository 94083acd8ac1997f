package discord

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

var _ chat.Sender = (*Client)(nil)

var (
	createMessage = route{method: http.MethodPost, template: "/channels/{channel}/messages"}
	editMessage   = route{method: http.MethodPatch, template: "/channels/{channel}/messages/{message}"}
	deleteMessage = route{method: http.MethodDelete, template: "/channels/{channel}/messages/{message}"}
	listMessages  = route{method: http.MethodGet, template: "/channels/{channel}/messages?limit=100&after={message}"}
	createDM      = route{method: http.MethodPost, template: "/users/@me/channels"}
	getSelf       = route{method: http.MethodGet, template: "/users/@me"}
)

const (
	historyPage = 100
	// historyPages bounds a search. What is looked for lies at its start.
	historyPages = 5
)

// object is anything of Discord's of which only the id matters.
type object struct {
	ID string `json:"id"`
}

// sentMessage is Discord's answer to a new message.
type sentMessage struct {
	ID chat.Snowflake `json:"id,string"`
}

// Send implements chat.Sender.
func (c *Client) Send(ctx context.Context, to chat.ChannelID, m chat.Message, nonce string) (chat.MessageID, error) {
	var posted sentMessage
	if c.isDM(to) {
		m = c.clickable(m, chat.Place{Channel: to})
	}
	q := post(to, m, nonce)
	q.into = &posted
	f := c.do(ctx, q)
	if f != nil && f.Cause == chat.Archived {
		f.Cause = chat.Locked // a new message reopens any thread that is merely archived
	}
	if f != nil && f.Cause == chat.NoAccess {
		c.threads.forgetMember(to)
	}
	if f != nil {
		return "", f.err()
	}
	c.showed(ctx, panel{id: posted.ID, claims: m.Claims, dm: to})
	return chat.MessageID(posted.ID.String()), nil
}

func post(to chat.ChannelID, m chat.Message, nonce string) call {
	body := newMessage(m, 0)
	body.Nonce, body.EnforceNonce = nonce, nonce != ""
	return call{route: createMessage, args: []string{string(to)}, body: body, files: m.Files}
}

// Edit implements chat.Sender. The message keeps its files unless m has some or is Wide.
func (c *Client) Edit(ctx context.Context, in chat.ChannelID, id chat.MessageID, m chat.Message) error {
	return c.do(ctx, call{route: editMessage, args: []string{string(in), string(id)}, body: newEdit(m), files: m.Files}).err()
}

// Delete implements chat.Sender.
func (c *Client) Delete(ctx context.Context, in chat.ChannelID, id chat.MessageID) error {
	return c.do(ctx, call{route: deleteMessage, args: []string{string(in), string(id)}}).err()
}

// RemoveRows implements chat.Sender.
func (c *Client) RemoveRows(ctx context.Context, in chat.ChannelID, id chat.MessageID) error {
	body := newMessage(chat.Message{}, 0)
	body.Content = nil
	return c.do(ctx, call{route: editMessage, args: []string{string(in), string(id)}, body: body}).err()
}

// PostedSince implements chat.Sender. It reads the 500 messages after the id, and
// gives each one's content as Send was given it.
func (c *Client) PostedSince(ctx context.Context, in chat.ChannelID, after chat.Snowflake) ([]chat.Posted, error) {
	self, f := c.ownID(ctx)
	if f != nil {
		return nil, f.err()
	}
	var posted []chat.Posted
	for range historyPages {
		var page []incomingMessage
		if f := c.do(ctx, call{route: listMessages, args: []string{string(in), after.String()}, into: &page}); f != nil {
			c.threads.forgetMember(in)
			return nil, f.err()
		}
		slices.SortFunc(page, func(a, b incomingMessage) int { return cmp.Compare(a.ID, b.ID) })
		for _, m := range page {
			if m.Author.ID == chat.UserID(self) {
				if c.isDM(in) {
					m.Content = unclickable(m.Content)
				}
				posted = append(posted, chat.Posted{ID: chat.MessageID(m.ID.String()), Content: m.text(), Answers: m.Answers.ID})
			}
			after = m.ID
		}
		if len(page) < historyPage {
			break
		}
	}
	return posted, nil
}

func (c *Client) ownID(ctx context.Context) (string, *failure) {
	if id := c.self.Load(); id != nil {
		return *id, nil
	}
	var found object
	if f := c.do(ctx, call{route: getSelf, into: &found}); f != nil {
		return "", f
	}
	c.self.Store(&found.ID)
	return found.ID, nil
}

// OpenDM implements chat.Sender.
func (c *Client) OpenDM(ctx context.Context, with chat.UserID) (chat.ChannelID, error) {
	var channel object
	f := c.do(ctx, call{route: createDM, body: map[string]chat.UserID{"recipient_id": with}, into: &channel})
	if f == nil {
		c.dms.Add(chat.ChannelID(channel.ID), struct{}{})
	}
	return chat.ChannelID(channel.ID), f.err()
}

func (c *Client) isDM(id chat.ChannelID) bool {
	_, known := c.dms.Get(id)
	return known
}
