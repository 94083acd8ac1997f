package discord

import (
	"context"
	"encoding/json"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// Presence asks Discord whether a channel is still there. A channel that is closed
// to the bot may only have lost a permission, so that takes a look at its server,
// unless server is empty.
func (c *Client) Presence(ctx context.Context, server chat.GuildID, id chat.ChannelID) chat.Presence {
	f := c.briefly(ctx, call{route: getChannel, args: []string{string(id)}})
	switch {
	case f == nil:
		return chat.Present
	case f.Cause == chat.ChannelGone:
		return chat.Gone
	case f.Cause != chat.NoAccess || server == "":
		return chat.Uncertain
	}
	// Any member may look a server up.
	f = c.lookUpServer(ctx, server)
	switch {
	case f == nil:
		return chat.Present
	case f.Cause == chat.ChannelGone, f.Cause == chat.NoAccess:
		return chat.Gone
	}
	return chat.Uncertain
}

// takeDeletion passes on that a channel, a thread or a server is gone. Discord
// says the same of a server that is in an outage, and marks that as unavailable.
func (d *dispatcher) takeDeletion(event []byte) {
	var deleted struct {
		ID          string `json:"id"`
		Unavailable bool   `json:"unavailable"`
	}
	if json.Unmarshal(event, &deleted) != nil || deleted.ID == "" || deleted.Unavailable || d.onGone == nil {
		return
	}
	d.joined.forgetMember(chat.GuildID(deleted.ID))
	taken := d.inFlight.enter(d.taking)
	if !taken {
		return
	}
	go func() {
		defer d.inFlight.leave()
		d.guard(func() { d.onGone(d.working, deleted.ID) })
	}()
}
