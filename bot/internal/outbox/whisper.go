package outbox

import (
	"context"
	"sync"

	"github.com/jehu/jehu/bot/internal/chat"
)

const dmChannelsKept = 4096

func (d *delivery) whisper() error {
	var id chat.MessageID
	channel, err := d.openDM()
	if err == nil {
		id, err = d.send(channel, d.Message)
	}
	switch {
	case id != "":
		return d.finish(nil)
	case failedBy(err, chat.ChannelGone):
		d.courier.dms.set(d.User, "")
	case failedBy(err, chat.DMClosed):
		if d.Quiet {
			return d.finish(nil)
		}
		return d.finish(nil, letter{Kind: kindDMClosed, User: d.User})
	}
	return err
}

func (d *delivery) openDM() (chat.ChannelID, error) {
	channel := d.courier.dms.get(d.User)
	if channel != "" {
		return channel, nil
	}
	if err := d.turn(); err != nil {
		return "", err
	}
	err := d.call("open_dm", func(ctx context.Context) (err error) {
		channel, err = d.cfg.Sender.OpenDM(ctx, d.User)
		return err
	})
	if err == nil {
		d.courier.dms.set(d.User, channel)
	}
	return channel, err
}

// dmChannels spares Discord, which frowns on opening many DMs. It is kept out
// of the database, where it would outlast a user's wish to be forgotten.
type dmChannels struct {
	mu    sync.Mutex
	known map[chat.UserID]chat.ChannelID
}

func (c *dmChannels) get(user chat.UserID) chat.ChannelID {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.known[user]
}

func (c *dmChannels) set(user chat.UserID, channel chat.ChannelID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.known == nil || len(c.known) >= dmChannelsKept {
		c.known = map[chat.UserID]chat.ChannelID{}
	}
	c.known[user] = channel
}
