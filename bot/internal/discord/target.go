package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

var (
	getMember = route{method: http.MethodGet, template: "/guilds/{server}/members/{user}"}
	getEmoji  = route{method: http.MethodGet, template: "/guilds/{server}/emojis"}
)

const (
	emojiListsKept = 256
	emojiListLife  = time.Minute
)

// target reads the message that a message command was used on. It is nil if Discord left that out.
func (in *interaction) target() *chat.Target {
	m, found := in.Data.Resolved.Messages[in.Data.Target]
	if !found {
		return nil
	}
	// An application's reply comes from a webhook too, whose id is the application's.
	isReply := m.Answers.ID != 0 || m.Webhook == m.App
	return &chat.Target{
		ID: m.ID, Author: person(m.Author, member{}), Text: m.text(),
		Webhook: m.Webhook != "" && !isReply,
		Own:     m.App == in.App || string(m.Author.ID) == in.App,
	}
}

// Nickname is someone's nickname in a server. It is "" if they have none, or if
// Discord doesn't give it within a quarter of the time for a first response.
func (c *Client) Nickname(ctx context.Context, server chat.GuildID, user chat.UserID) string {
	var found member
	_ = c.briefly(ctx, call{route: getMember, args: []string{string(server), string(user)}, into: &found})
	return found.Nick
}

// emojiList is remembered for emojiListLife, so that a new emoji soon shows.
type emojiList struct {
	codes map[string]string
	at    time.Time
}

// Emoji maps the names of a server's emoji to the codes that show them. Like
// Nickname, it does without what Discord is slow to give.
func (c *Client) Emoji(ctx context.Context, server chat.GuildID) map[string]string {
	if known, ok := c.emoji.Get(server); ok && time.Since(known.at) < emojiListLife {
		return known.codes
	}
	var all []struct {
		ID       string `json:"id"`
		Name     string `json:"name"`
		Animated bool   `json:"animated"`
	}
	if f := c.briefly(ctx, call{route: getEmoji, args: []string{string(server)}, into: &all}); f != nil && f.passes() {
		return nil
	}
	codes := map[string]string{}
	for _, e := range all {
		kind := ""
		if e.Animated {
			kind = "a"
		}
		codes[e.Name] = "<" + kind + ":" + e.Name + ":" + e.ID + ">"
	}
	c.emoji.Add(server, emojiList{codes: codes, at: time.Now()})
	return codes
}
