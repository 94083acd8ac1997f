package doctor

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"image"
	"image/png"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord"
	"github.com/jehu/jehu/bot/internal/discord/chat"
)

const (
	attempts     = 4
	firstPause   = 250 * time.Millisecond
	longestPause = 15 * time.Second
	cleanUpFor   = time.Minute
	reportIt     = "report this, with the lines above"
)

// trial does in one channel what the outbox relies on.
type trial struct {
	*report
	client  *discord.Client
	channel chat.ChannelID
	// mark is in each of this run's messages and nonces, and in no other's.
	mark   string
	since  chat.Snowflake
	posted []chat.MessageID
	// unsure says that a post which was not confirmed may be there.
	unsure bool
}

func tryChannel(ctx context.Context, r *report, client *discord.Client, id chat.ChannelID) {
	t := &trial{report: r, client: client, channel: id, mark: rand.Text()[:10], since: chat.SnowflakeAt(client.Now().Add(-time.Minute))}
	channel, ok := t.view(ctx)
	if !ok {
		return
	}
	defer t.cleanUp(ctx)
	first, ok := t.post(ctx, channel)
	if !ok {
		t.skip("the rest", "not tried until the bot can post")
		return
	}
	t.repeat(ctx, first)
	t.picture(ctx)
	t.search(ctx, first, t.edit(ctx, first))
}

// patiently repeats a call that may work a little later.
func patiently(ctx context.Context, call func() error) error {
	for attempt := 1; ; attempt++ {
		err := call()
		f, _ := errors.AsType[*chat.Failure](err)
		if !is(err, chat.Passing, chat.Limited) || attempt == attempts || f.Wait > longestPause {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(max(f.Wait, firstPause*time.Duration(attempt))):
		}
	}
}

func is(err error, causes ...chat.Cause) bool {
	f, ok := errors.AsType[*chat.Failure](err)
	return ok && slices.Contains(causes, f.Cause)
}

// refused reports a call's failure. ifNoAccess is the remedy for a missing permission.
func (t *trial) refused(point string, err error, ifNoAccess string) {
	remedy := reportIt
	switch {
	case is(err, chat.NoAccess):
		remedy = ifNoAccess
	case is(err, chat.ChannelGone):
		remedy = "there is no such channel, so copy its link again"
	case is(err, chat.Locked, chat.Archived):
		remedy = "unlock the thread"
	case is(err, chat.Rejected):
		remedy = "exempt the bot from the server's AutoMod rules, or else " + reportIt
	case is(err, chat.Passing, chat.Limited):
		remedy = "try again later"
	}
	t.fail(point, "%s (%v)", remedy, err)
}

func (t *trial) view(ctx context.Context) (channel discord.Channel, ok bool) {
	err := patiently(ctx, func() (err error) {
		channel, err = t.client.Channel(ctx, t.channel)
		return err
	})
	switch {
	case err != nil:
		t.refused("channel", err, "add the bot to that server with the link above, and give it View Channel there; "+
			"a voice channel also needs Connect, and a private thread a mention of the bot")
	case channel.Forum:
		t.fail("channel", "%q is a forum: give the link of one of its posts", channel.Name)
	default:
		t.ok("channel", "the bot can see %q", channel.Name)
		return channel, true
	}
	return channel, false
}

func (t *trial) message(step string) chat.Message {
	return chat.Message{
		Content: "🔧 Jehu is checking its set-up, and will delete this. `" + t.mark + " " + step + "`",
		Rows:    []chat.Row{{Buttons: []chat.Button{{ID: "doctor", Label: step, Disabled: true}}}},
	}
}

// send uses one nonce for each step.
func (t *trial) send(ctx context.Context, step string, files ...chat.File) (id chat.MessageID, err error) {
	m, lost := t.message(step), false
	m.Files = files
	err = patiently(ctx, func() (err error) {
		id, err = t.client.Send(ctx, t.channel, m, t.mark+step)
		lost = lost || is(err, chat.Passing)
		return err
	})
	t.unsure = t.unsure || lost
	if err == nil && !slices.Contains(t.posted, id) {
		t.posted = append(t.posted, id)
	}
	return id, err
}

func (t *trial) post(ctx context.Context, in discord.Channel) (chat.MessageID, bool) {
	id, err := t.send(ctx, "post")
	switch {
	case err == nil:
		t.ok("post", "a message with a button was posted")
	case in.Thread:
		t.refused("post", err, "give the bot Send Messages in Threads in the thread's channel")
	default:
		t.refused("post", err, "give the bot Send Messages there")
	}
	return id, err == nil
}

func (t *trial) repeat(ctx context.Context, first chat.MessageID) {
	switch again, err := t.send(ctx, "post"); {
	case err != nil:
		t.refused("repeat", err, reportIt)
	case again != first:
		t.fail("repeat", "a repeated nonce posted a second message, so a reveal could come twice: leave DISCORD_API_URL unset, or else %s", reportIt)
	default:
		t.ok("repeat", "a repeated nonce posted nothing new")
	}
}

func (t *trial) picture(ctx context.Context) {
	var data bytes.Buffer
	err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 64, 16)))
	if err == nil {
		_, err = t.send(ctx, "picture", chat.File{Name: "check.png", Alt: "A black bar", Data: data.Bytes()})
	}
	if err != nil {
		t.refused("picture", err, "give the bot Attach Files there, or reveals will come without their pictures")
		return
	}
	t.ok("picture", "a picture was posted")
}

// edit returns what the message now says.
func (t *trial) edit(ctx context.Context, id chat.MessageID) string {
	m := t.message("edit")
	if err := patiently(ctx, func() error { return t.client.Edit(ctx, t.channel, id, m) }); err != nil {
		t.refused("edit", err, reportIt)
		return t.message("post").Content
	}
	t.ok("edit", "a message was edited")
	return m.Content
}

// history lists this run's messages.
func (t *trial) history(ctx context.Context) (own []chat.Posted, err error) {
	err = patiently(ctx, func() (err error) {
		own, err = t.client.PostedSince(ctx, t.channel, t.since)
		return err
	})
	return slices.DeleteFunc(own, func(p chat.Posted) bool { return !strings.Contains(p.Content, t.mark) }), err
}

func (t *trial) search(ctx context.Context, id chat.MessageID, content string) {
	const remedy = "give the bot Read Message History there, or a post could come twice after a crash"
	switch own, err := t.history(ctx); {
	case err != nil:
		t.refused("history", err, remedy)
	case len(own) == 0:
		t.fail("history", remedy)
	case !slices.Contains(own, chat.Posted{ID: id, Content: content}):
		t.fail("history", "the message is not there as it was sent, so a post could come twice after a crash: %s", reportIt)
	default:
		t.ok("history", "the search found the message as it was sent")
	}
}

// cleanUp goes on after an interrupt.
func (t *trial) cleanUp(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpFor)
	defer cancel()
	var failure error
	if t.unsure {
		var own []chat.Posted
		own, failure = t.history(ctx)
		for _, p := range own {
			if !slices.Contains(t.posted, p.ID) {
				t.posted = append(t.posted, p.ID)
			}
		}
	}
	for _, id := range t.posted {
		if err := patiently(ctx, func() error { return t.client.Delete(ctx, t.channel, id) }); err != nil && !is(err, chat.MessageGone) {
			failure = err
		}
	}
	if failure != nil {
		t.fail("clean-up", "delete any message there that holds %s (%v)", t.mark, failure)
	} else if len(t.posted) > 0 {
		t.ok("clean-up", "the messages were deleted")
	}
}
