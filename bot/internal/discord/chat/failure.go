package chat

import "time"

// Cause sorts failures by what can be done about them.
type Cause int

// The causes of a Failure. The numbers are stored.
const (
	// Passing is a 5xx, a timeout or a lost reply: the message may have posted.
	Passing Cause = iota
	// Limited is a rate limit: nothing posted.
	Limited
	// NoAccess is a missing permission.
	NoAccess
	// Locked is a locked thread, or one that can't be reopened.
	Locked
	// Archived is an archived thread, where an edit fails until a new message reopens it.
	Archived
	// ChannelGone is a deleted channel, or a server that the bot has left.
	ChannelGone
	// MessageGone is a deleted message.
	MessageGone
	// DMClosed is a user who takes no DMs from the bot.
	DMClosed
	// Rejected is content or a file that Discord or a filter will never take.
	Rejected
	// Unexplained is a refusal that may or may not last: nothing posted.
	Unexplained
)

// Failure is why Discord did not confirm a call. It is safe to log: it holds
// no URL, token or content.
type Failure struct {
	Cause   Cause
	Detail  string        // the route's template, the status and Discord's code
	Wait    time.Duration // when Limited
	Guessed bool          // Discord named no wait, so the limit may last far longer
	Global  bool          // the limit covers every route
}

func (f *Failure) Error() string { return f.Detail }

// Presence is whether a channel is still there for the bot.
type Presence int

// The answers. An outage leaves it Uncertain, and a lost permission is still Present.
const (
	Uncertain Presence = iota
	Present
	// Gone is a channel that was deleted, or whose server has removed the bot.
	Gone
)
