package standin

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Client is a person's Discord app, open on one channel. Its methods fail
// where a real app would not let the person act, and then nothing is sent.
type Client struct {
	User    *User
	Channel *Channel
	// Hold keeps each action back until its Deliver.
	Hold bool
}

// In opens a channel in the user's app.
func (u *User) In(c *Channel) Client { return Client{User: u, Channel: c} }

// act makes an action. fill completes it and returns the interaction's data.
func (c Client) act(kind int, fill func(*Action) (any, error)) (*Action, error) {
	s, channel := c.User.server, c.Channel
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case channel.gone():
		return nil, fmt.Errorf("#%s is deleted", channel.Name)
	case channel.kind == forumChannel:
		return nil, fmt.Errorf("#%s is a forum: open one of its posts", channel.Name)
	case channel.recipient != nil && channel.recipient != c.User:
		return nil, fmt.Errorf("%s can't open %s's DMs", c.User.Name, channel.Name)
	case channel.locked && kind == componentUse:
		return nil, fmt.Errorf("#%s is locked, so its buttons are dead", channel.Name)
	}
	channel.addMember(c.User.ID)
	a := &Action{user: c.User, channel: channel, kind: kind, answered: make(chan struct{})}
	data, err := fill(a)
	if err != nil {
		return nil, err
	}
	if kind != plainText {
		channel.archived = channel.archived && (channel.locked || kind == autocomplete)
		a.ID = s.nextID()
		a.event = s.interactionEvent(a, data)
	}
	if !c.Hold {
		a.deliver()
	}
	s.touch()
	return a, nil
}

// Say sends plain text in a DM.
func (c Client) Say(content string) (*Action, error) {
	return c.act(plainText, func(a *Action) (any, error) {
		content = strings.TrimSpace(content)
		if err := c.checkText(content); err != nil {
			return nil, err
		}
		s := c.User.server
		m := s.post(c.Channel, Message{AuthorID: c.User.ID, OnlyFor: c.User.ID, Content: content})
		a.ID, a.Did, a.event = m.ID, "says "+content, s.messageEvent(*m)
		return nil, nil
	})
}

// EditText rewrites the last thing that the user said in a DM.
func (c Client) EditText(content string) (*Action, error) {
	return c.act(plainText, func(a *Action) (any, error) {
		content = strings.TrimSpace(content)
		if err := c.checkText(content); err != nil {
			return nil, err
		}
		s := c.User.server
		for _, m := range slices.Backward(c.Channel.messages) {
			if m.AuthorID != c.User.ID {
				continue
			}
			if m.Content == content {
				return nil, errors.New("the message says that already")
			}
			m.Content, m.Edited = content, true
			s.note(Entry{Kind: Edited, Message: *m})
			edited := s.messageJSON(*m)
			edited.EditedAt = new(s.nextMoment())
			a.ID, a.Did, a.event = m.ID, "edits a DM to "+content, event{name: "MESSAGE_UPDATE", intent: directMessagesIntent, data: edited}
			return nil, nil
		}
		return nil, fmt.Errorf("%s has sent no DM", c.User.Name)
	})
}

func (c Client) checkText(content string) error {
	if c.Channel.recipient == nil {
		return errors.New("the bot hears plain text only in a DM")
	}
	if content == "" || length(content) > 2000 {
		return errors.New("a message holds 1 to 2000 characters")
	}
	return nil
}

// FindButton looks through messages from the last, for a button with exactly
// this label, and failing that for one whose label begins with it. A number
// is not cut in two: "1" finds "1 · 50%" and not "10".
func FindButton(messages []Message, label string) (Message, Component, bool) {
	exact := func(have string) bool { return have == label }
	begins := func(have string) bool {
		rest, ok := strings.CutPrefix(have, label)
		return ok && (!isDigit(rest, 0) || !isDigit(label, len(label)-1))
	}
	for _, matches := range []func(string) bool{exact, begins} {
		for _, m := range slices.Backward(messages) {
			for _, control := range m.Controls() {
				if control.Type == Button && matches(control.Label) {
					return m, control, true
				}
			}
		}
	}
	return Message{}, Component{}, false
}

func isDigit(s string, i int) bool { return i >= 0 && i < len(s) && '0' <= s[i] && s[i] <= '9' }

// Press presses the button that FindButton picks from what the user can see.
func (c Client) Press(label string) (*Action, error) {
	m, button, ok := FindButton(c.Channel.SeenBy(c.User), label)
	if !ok {
		return nil, fmt.Errorf("%s sees no button %q", c.User.Name, label)
	}
	return c.Use(m, button.CustomID)
}

// Use presses a button, or chooses values in a menu, of m as given. That may
// be how the message once was, as in an app that has not caught up.
func (c Client) Use(m Message, customID string, values ...string) (*Action, error) {
	return c.act(componentUse, func(a *Action) (any, error) {
		a.source = c.Channel.find(m.ID)
		if a.source == nil && c.User.server.config.Forget {
			a.source = &m
		}
		if a.source == nil || !a.source.VisibleTo(c.User) {
			return nil, fmt.Errorf("%s can't see that message", c.User.Name)
		}
		all := m.Controls()
		i := slices.IndexFunc(all, func(c Component) bool { return c.CustomID == customID })
		if i < 0 || customID == "" {
			return nil, fmt.Errorf("the message has no control %q", customID)
		}
		control := all[i]
		if control.Disabled {
			return nil, fmt.Errorf("%q is disabled", control.Label+control.Placeholder)
		}
		data := object{"custom_id": customID, "component_type": control.Type}
		if control.Type == Button {
			a.Did = "presses " + control.Label
			return data, nil
		}
		labels, err := control.labelsOf(values)
		a.Did, data["values"] = "chooses "+strings.Join(labels, ", "), append([]string{}, values...)
		return data, err
	})
}

func (c Component) labelsOf(values []string) ([]string, error) {
	if least, most := valueOr(c.MinValues, 1), valueOr(c.MaxValues, 1); len(values) < least || len(values) > most {
		return nil, fmt.Errorf("the menu takes %d to %d choices", least, most)
	}
	var labels []string
	for _, option := range c.Options {
		if slices.Contains(values, option.Value) {
			labels = append(labels, option.Label)
		}
	}
	if len(labels) != len(values) {
		return nil, fmt.Errorf("the menu does not offer each of %q once", values)
	}
	return labels, nil
}
