package standin

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// MessageCommand is the Type of a Command that is used on a message.
const MessageCommand = 3

const (
	mostMessageCommands = 15
	// longestMessage is what a subscriber may write.
	longestMessage = 4000
)

func checkMessageCommand(c Command) *apiError {
	if c.Description != "" || len(c.Descriptions) > 0 || len(c.Options) > 0 {
		return invalid("a message command has a description or options")
	}
	for locale, name := range c.Names {
		if !slices.Contains(Locales, locale) {
			return invalid("%q is not one of Discord's locales", locale)
		}
		if refused := text("the "+locale+" name", name, 1, 32); refused != nil {
			return refused
		}
	}
	return text("the name", c.Name, 1, 32)
}

// Write posts the person's own message in a server's channel. The bot has not the
// intent to be told of it.
func (c Client) Write(content string) (Message, error) {
	return c.Channel.write(Message{AuthorID: c.User.ID, Content: content}, longestMessage)
}

// PostByWebhook posts a message under any name, as a bot that speaks for characters does.
func (c *Channel) PostByWebhook(name, content string) (Message, error) {
	if n := length(name); n < 1 || n > 80 {
		return Message{}, errors.New("a webhook's name holds 1 to 80 characters")
	}
	return c.write(Message{AuthorID: stableID("webhook " + c.ID), Webhook: name, Content: content}, 2000)
}

func (c *Channel) write(m Message, most int) (posted Message, err error) {
	m.Content = strings.TrimSpace(m.Content)
	c.server.change(func() {
		switch {
		case c.Guild == nil || c.kind == forumChannel || c.gone() || c.locked:
			err = fmt.Errorf("#%s takes no such message", c.Name)
		case m.Content == "" || length(m.Content) > most:
			err = fmt.Errorf("a message holds 1 to %d characters", most)
		default:
			c.archived = false
			posted = *c.server.post(c, m)
		}
	})
	return posted, err
}

// UseOn runs a message command, by its English name, on a message of the channel.
func (c Client) UseOn(messageID, command string) (*Action, error) {
	return c.act(slashCommand, func(a *Action) (any, error) {
		s := c.User.server
		at := slices.IndexFunc(s.app.commands, func(have Command) bool { return have.Type == MessageCommand && have.Name == command })
		if at < 0 || !s.app.commands[at].OfferedIn(c.Channel) {
			return nil, fmt.Errorf("there is no message command %q here", command)
		}
		m := c.Channel.find(messageID)
		if m == nil || !m.VisibleTo(c.User) || m.Ephemeral {
			return nil, fmt.Errorf("%s can't use an app on that message", c.User.Name)
		}
		a.Did = "uses " + command
		return object{
			"id": s.app.commands[at].ID, "name": command, "type": MessageCommand, "target_id": m.ID,
			"resolved": object{"messages": object{m.ID: s.messageJSON(*m)}},
		}, nil
	})
}

// authorJSON never has a nickname, which is a member's and not a user's.
func (s *Server) authorJSON(m Message) *wireUser {
	if m.Webhook != "" {
		return &wireUser{ID: m.AuthorID, Username: m.Webhook, Discriminator: "0000", Bot: true}
	}
	return s.users[m.AuthorID].json()
}

// readJSON is a message as the bot reads it in a channel. Without the Message
// Content intent, other people's words in a server are blank.
func (s *Server) readJSON(c *Channel, m Message) wireMessage {
	if c.Guild != nil && m.AuthorID != BotID {
		m.Content = ""
	}
	return s.messageJSON(m)
}

// AddEmoji gives the guild an emoji, and returns the code that shows it.
func (g *Guild) AddEmoji(name string) string {
	id := stableID("emoji " + g.ID + name)
	g.server.change(func() { g.emoji = append(g.emoji, object{"id": id, "name": name, "animated": false}) })
	return "<:" + name + ":" + id + ">"
}

func (s directory) getEmoji(c *call) (any, *apiError) {
	g, refused := s.guildOf(c)
	if refused != nil {
		return nil, refused
	}
	return orEmpty(g.emoji), nil
}

func (s directory) getMember(c *call) (any, *apiError) {
	_, refused := s.guildOf(c)
	user := s.users[c.http.PathValue("user")]
	if refused != nil || user == nil {
		return nil, cmp.Or(refused, refuse(http.StatusNotFound, 10007, "Unknown Member"))
	}
	member := user.member()
	member.User = user.json()
	return member, nil
}
