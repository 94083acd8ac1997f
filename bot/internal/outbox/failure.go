package outbox

import (
	"errors"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// asFailure is nil unless the error is Discord's.
func asFailure(err error) *chat.Failure {
	failure, _ := errors.AsType[*chat.Failure](err)
	return failure
}

func failedBy(err error, causes ...chat.Cause) bool {
	failure := asFailure(err)
	return failure != nil && slices.Contains(causes, failure.Cause)
}

// mayPass reports whether the same call could work a little later.
func mayPass(err error) bool {
	return err != nil && (asFailure(err) == nil || failedBy(err, chat.Passing, chat.Limited, chat.Unexplained))
}

// parks reports whether a post that fails so has lost its channel. Sending
// reopens an archived thread, so one that stays archived is locked.
func parks(cause chat.Cause) bool {
	return slices.Contains([]chat.Cause{chat.NoAccess, chat.Locked, chat.Archived, chat.ChannelGone, chat.DMClosed, chat.Unexplained}, cause)
}

func (o *Outbox) limitWait(failure *chat.Failure) time.Duration {
	return max(failure.Wait, o.cfg.Timing.Backoff)
}

func causeName(cause chat.Cause) string {
	switch cause {
	case chat.Limited:
		return "limited"
	case chat.NoAccess:
		return "no_access"
	case chat.Locked:
		return "locked"
	case chat.Archived:
		return "archived"
	case chat.ChannelGone:
		return "channel_gone"
	case chat.MessageGone:
		return "message_gone"
	case chat.DMClosed:
		return "dm_closed"
	case chat.Rejected:
		return "rejected"
	case chat.Unexplained:
		return "unexplained"
	}
	return "passing"
}
