package outbox

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// answer plays Discord's part in one call.
func (r *rig) answer(c call, effect func() error) (err error) {
	lost := &chat.Failure{Cause: chat.Passing}
	if !r.alive() {
		return lost
	}
	c.at = time.Now()
	var script func(*call) error
	r.locked(func() { script, r.calls = r.script, append(r.calls, c) })
	if script != nil {
		err = script(&c)
	}
	if err == nil {
		r.locked(func() { err = effect() })
	}
	if !r.alive() || c.lost {
		return lost
	}
	return err
}

// add needs mu.
func (r *rig) add(channel chat.ChannelID, m chat.Message, nonce string) *posted {
	m.Content = strings.TrimSpace(m.Content)
	id := chat.SnowflakeAt(time.Now()) + chat.Snowflake(len(r.posts)+1)
	r.posts = append(r.posts, &posted{id: id, channel: channel, message: m, nonce: nonce})
	return r.posts[len(r.posts)-1]
}

// reply shows the public reply to a request in channel "a".
func (r *rig) reply(text string, request chat.Snowflake) {
	r.locked(func() { r.add("a", chat.Message{Content: text}, "").answers = request })
}

func (r *rig) Send(_ context.Context, to chat.ChannelID, m chat.Message, nonce string) (id chat.MessageID, err error) {
	err = r.answer(call{name: "send", channel: to, message: m, nonce: nonce}, func() error {
		if nonce == "" || len(nonce) > 25 {
			r.t.Errorf("bad nonce %q", nonce)
		}
		i := slices.IndexFunc(r.posts, func(p *posted) bool { return p.nonce == nonce && time.Since(p.id.Time()) < 2*time.Minute })
		if i < 0 {
			id = chat.MessageID(r.add(to, m, nonce).id.String())
			return nil
		}
		id = chat.MessageID(r.posts[i].id.String())
		if r.posts[i].deleted {
			return &chat.Failure{Cause: chat.MessageGone}
		}
		return nil
	})
	return id, err
}

func (r *rig) alter(c call, id chat.MessageID, change func(*chat.Message)) error {
	return r.answer(c, func() error {
		for _, p := range r.posts {
			if p.id.String() == string(id) && p.channel == c.channel && !p.deleted {
				change(&p.message)
				return nil
			}
		}
		return &chat.Failure{Cause: chat.MessageGone}
	})
}

func (r *rig) Edit(_ context.Context, in chat.ChannelID, id chat.MessageID, m chat.Message) error {
	return r.alter(call{name: "edit", channel: in, message: m}, id, func(old *chat.Message) { *old = m })
}

func (r *rig) RemoveRows(_ context.Context, in chat.ChannelID, id chat.MessageID) error {
	return r.alter(call{name: "strip", channel: in}, id, func(old *chat.Message) { old.Rows = nil })
}

func (r *rig) Delete(_ context.Context, in chat.ChannelID, id chat.MessageID) error {
	return r.answer(call{name: "delete", channel: in}, func() error {
		for _, p := range r.posts {
			p.deleted = p.deleted || p.id.String() == string(id)
		}
		return nil
	})
}

func (r *rig) PostedSince(_ context.Context, in chat.ChannelID, after chat.Snowflake) (all []chat.Posted, err error) {
	err = r.answer(call{name: "history", channel: in}, func() error {
		for _, p := range r.posts {
			if p.channel == in && p.id > after && !p.deleted {
				all = append(all, chat.Posted{ID: chat.MessageID(p.id.String()), Content: p.message.Content, Answers: p.answers})
			}
		}
		return nil
	})
	return all, err
}

func (r *rig) Now() time.Time { return time.Now() }

func (r *rig) OpenDM(_ context.Context, with chat.UserID) (chat.ChannelID, error) {
	channel := chat.ChannelID("@" + with)
	return channel, r.answer(call{name: "open", channel: channel}, func() error { return nil })
}
