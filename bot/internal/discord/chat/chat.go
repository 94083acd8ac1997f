// Package chat is the plain vocabulary of a conversation: what people ask,
// what the bot answers, and the limits that Discord sets on both.
package chat

import (
	"context"
	"regexp"
	"strconv"
	"time"
)

// Discord's ids, as decimal strings.
type (
	UserID    string
	GuildID   string
	ChannelID string
	MessageID string
)

var decimalID = regexp.MustCompile(`^\d{1,20}$`)

// WellFormed reports whether an id from a file could be one of Discord's, and so is safe in a mention.
func (u UserID) WellFormed() bool { return decimalID.MatchString(string(u)) }

// Snowflake is an id that sorts by Discord's own clock.
type Snowflake uint64

const discordEpochMillis = 1420070400000

// SnowflakeAt is the lowest id that Discord could issue at t.
func SnowflakeAt(t time.Time) Snowflake {
	return Snowflake(max(0, t.UnixMilli()-discordEpochMillis)) << 22
}

// Time is when the id was issued.
func (s Snowflake) Time() time.Time {
	return time.UnixMilli(int64(s>>22) + discordEpochMillis).UTC()
}

func (s Snowflake) String() string { return strconv.FormatUint(uint64(s), 10) }

// Handler answers requests. It is called concurrently, and every outcome,
// a failure too, is a Reply.
type Handler interface {
	Handle(ctx context.Context, r Request) Reply
}

// Sender speaks with the bot's own token. Each call is one attempt, and its
// error is a *Failure.
type Sender interface {
	// Send posts m. For a few minutes, a repeat with the same nonce returns
	// the first message and posts nothing.
	Send(ctx context.Context, to ChannelID, m Message, nonce string) (MessageID, error)
	// Edit replaces a message's content and rows. Its Pings are highlighted,
	// and not notified.
	Edit(ctx context.Context, in ChannelID, id MessageID, m Message) error
	// RemoveRows takes the buttons off a message and leaves its content.
	RemoveRows(ctx context.Context, in ChannelID, id MessageID) error
	// Delete deletes one of the bot's messages.
	Delete(ctx context.Context, in ChannelID, id MessageID) error
	// PostedSince lists the bot's own messages after an id, oldest first.
	// Without Read Message History the list is empty.
	PostedSince(ctx context.Context, in ChannelID, after Snowflake) ([]Posted, error)
	// OpenDM finds or makes the bot's DM channel with a user.
	OpenDM(ctx context.Context, with UserID) (ChannelID, error)
	// Now is Discord's clock as best known, or the zero time.
	Now() time.Time
}

// Posted is one of the bot's messages, as a channel's history has it.
type Posted struct {
	ID      MessageID
	Content string
	// Answers is the request that it is a reply to, or 0 if it was sent.
	Answers Snowflake
}
