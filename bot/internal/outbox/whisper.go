package outbox

import (
	"context"

	"github.com/jehu/jehu/bot/internal/discord/chat"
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
		d.courier.lastDMs.Add(d.User, snowflake(string(id)))
		return d.posted(id)
	case failedBy(err, chat.ChannelGone):
		d.courier.dms.Remove(d.User)
	case failedBy(err, chat.DMClosed):
		if d.Quiet {
			return d.finish(nil)
		}
		return d.finish(nil, letter{Kind: kindDMClosed, User: d.User})
	}
	return err
}

func (d *delivery) openDM() (chat.ChannelID, error) {
	channel, known := d.courier.dms.Get(d.User)
	if known {
		return channel, nil
	}
	if err := d.awaitTurn(); err != nil {
		return "", err
	}
	err := d.call("open_dm", func(ctx context.Context) (err error) {
		channel, err = d.cfg.Sender.OpenDM(ctx, d.User)
		return err
	})
	if err == nil {
		d.courier.dms.Add(d.User, channel)
	}
	return channel, err
}
