package outbox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

const (
	// Discord is taken to remember a nonce for 2 minutes, and the call must
	// land within them.
	nonceWindow = 2*time.Minute - callTimeout
	// searchMargin starts a search of history early, as Discord's time is an estimate.
	searchMargin = time.Minute
	// unexplainedTries is how often a refusal with no known cause is met before
	// it parks a channel.
	unexplainedTries = 4

	// postedNote holds the id of the last message posted in a key's channel. In a
	// database of format 1 it lists several.
	postedNote = "posted"

	// gone stands for the id of a message that was deleted or never taken.
	gone chat.MessageID = "gone"
)

// doubt records the attempts that may have posted a letter, so that a search of
// history can recognise it. It keeps digests of the text, which hold no user's id
// and still match once Scrub has rewritten the letter.
type doubt struct {
	// First and Last are by the host's clock.
	First time.Time `json:"first"`
	Last  time.Time `json:"last"`
	// Since is the first attempt by Discord's clock, if that was known.
	Since   time.Time `json:"since,omitzero"`
	Digests []string  `json:"digests"`
	// After is the user's latest DM at the first attempt, if the letter is a DM.
	// Another table may have sent them the same words.
	After chat.Snowflake `json:"after,omitempty"`
}

func (d doubt) with(now, atDiscord time.Time, content string) doubt {
	if d.First.IsZero() {
		d.First, d.Since = now, atDiscord
	}
	d.Last = now
	if sum := digest(content); !slices.Contains(d.Digests, sum) {
		d.Digests = append(slices.Clone(d.Digests), sum)
	}
	return d
}

// digest ignores white space, which Discord trims.
func digest(content string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(content), " ")))
	return fmt.Sprintf("%x", sum[:8])
}

// send makes one attempt to get m posted exactly once. With neither an id nor
// an error, the letter has taken a simpler form and should be tried again.
func (d *delivery) send(to chat.ChannelID, m chat.Message) (chat.MessageID, error) {
	if err := d.awaitTurn(); err != nil {
		return "", err
	}
	if d.nonceIsNotEnough() {
		if id, err := d.findInHistory(to); id != "" || err != nil {
			return id, err
		}
		if err := d.awaitTurn(); err != nil {
			return "", err
		}
	}
	if d.courier.wasPosted(d.Reply) {
		return gone, nil
	}
	m = d.inCurrentForm(d.illustrate(m))
	before := d.state.Doubt
	d.state.Doubt = before.with(d.cfg.Now(), d.cfg.Sender.Now(), m.Content)
	if before.First.IsZero() && d.Kind == kindWhisper {
		d.state.Doubt.After, _ = d.courier.lastDMs.Get(d.User)
	}
	if err := d.save(); err != nil {
		return "", err
	}
	var id chat.MessageID
	err := d.call("send", func(ctx context.Context) (err error) {
		id, err = d.cfg.Sender.Send(ctx, to, m, d.Nonce)
		return err
	})
	switch {
	case err == nil:
		d.state.Doubt.Last = d.cfg.Now()
		return id, nil
	case failedBy(err, chat.MessageGone): // An earlier attempt posted, and someone deleted it.
		return gone, nil
	case failedBy(err, chat.Unexplained) && d.state.Parked == 0 && d.failures+1 < unexplainedTries:
		return "", &chat.Failure{Cause: chat.Passing, Detail: err.Error()}
	case failedBy(err, chat.Passing, chat.Limited):
		return "", err
	}
	d.state.Doubt = before
	if failedBy(err, chat.NoAccess, chat.Unexplained) && len(m.Files) > 0 {
		d.state.Form = formNoPicture
		return "", d.save()
	}
	if !failedBy(err, chat.Rejected) {
		return "", err
	}
	if next, ok := simplerForm(m); ok {
		d.state.Form = next
		return "", d.save()
	}
	if d.state.Form == formNotice { // The message was not the trouble, so it is kept.
		return "", &chat.Failure{Cause: chat.Unexplained, Detail: err.Error()}
	}
	d.cfg.Log.Error("dropped a message that Discord rejects, and sending a notice instead", "key", d.key, "kind", d.Kind, "error", err)
	d.state.Form = formNotice
	return "", d.save()
}

func (d *delivery) illustrate(m chat.Message) chat.Message {
	if len(d.Picture) == 0 || d.state.Form != formWhole || d.cfg.Draw == nil {
		return m
	}
	err := d.guard(func() error {
		file, err := d.cfg.Draw(d.ctx, d.Picture)
		if err != nil {
			return withoutContent("draw", err)
		}
		m.Files = []chat.File{file}
		return nil
	})
	if err != nil {
		d.cfg.Log.Warn("sending without the picture", "key", d.key, "error", err)
	}
	return m
}

// nonceIsNotEnough reports whether the message may be there in a way that
// Discord won't recognise: as a reply, or from too long ago.
func (d *delivery) nonceIsNotEnough() bool {
	tooOld := func(age time.Duration) bool { return age < 0 || age > nonceWindow }
	if doubt := d.state.Doubt; !doubt.First.IsZero() {
		// Each clock can miss a gap: the host's if it is set back, and the
		// estimate of Discord's if the host sleeps. That estimate also wavers.
		return tooOld(d.cfg.Now().Sub(doubt.First)) || d.cfg.Sender.Now().Sub(doubt.Since) > nonceWindow
	}
	// A restored backup has no record of the attempts that were made after it.
	inherited := d.postsOwnMessage() && d.Packed.Before(d.courier.born)
	return d.Reply != 0 || inherited && tooOld(d.cfg.Now().Sub(d.At))
}

// postsOwnMessage reports whether what is being sent is the letter's stored Message, to the
// key's channel. A rewrite is sent only if it has found no message to edit.
func (l letter) postsOwnMessage() bool { return l.Kind == kindPost || l.Kind == kindRewrite }

// earliest is a time before which the message can't have posted, by Discord's
// clock. Where only the host's was noted, it goes by the time that has passed.
func (d *delivery) earliest() time.Time {
	since := d.state.Doubt.Since
	if since.IsZero() {
		since = d.cfg.Sender.Now().Add(-d.cfg.Now().Sub(d.At).Abs())
	}
	return since.Add(-searchMargin)
}

// findInHistory makes one request, after awaitTurn, to look for the message. It gives "" if the
// message is not there. Like words are not enough, as two rolls can read the
// same: a reply must answer this letter's request, and a post must follow the
// last one of its lane.
func (d *delivery) findInHistory(in chat.ChannelID) (chat.MessageID, error) {
	previous, err := d.previousPost()
	if err != nil {
		return "", err
	}
	after, digests := d.Reply, d.state.Doubt.Digests
	if d.postsOwnMessage() {
		digests = append(slices.Clone(digests), digest(d.Message.Content), digest(formPlain.of(d.Message).Content))
	}
	if d.Reply == 0 {
		after = max(chat.SnowflakeAt(d.earliest()), previous)
	}
	var history []chat.Posted
	err = d.call("history", func(ctx context.Context) (err error) {
		history, err = d.cfg.Sender.PostedSince(ctx, in, after)
		return err
	})
	if err != nil && !failedBy(err, chat.Rejected, chat.MessageGone) {
		return "", err
	}
	for _, posted := range history {
		switch {
		case !slices.Contains(digests, digest(posted.Content)):
		case posted.Answers == 0 && snowflake(string(posted.ID)) > previous:
			return posted.ID, nil
		case posted.Answers != 0 && posted.Answers == d.Reply:
			return gone, nil
		}
	}
	return "", nil
}

// previousPost gives the message that this one must follow, or 0 if none is known.
func (d *delivery) previousPost() (last chat.Snowflake, err error) {
	last = d.state.Doubt.After
	note, err := d.cfg.Store.Note(d.ctx, d.key, d.lastPostNote())
	for id := range strings.FieldsSeq(string(note)) {
		last = max(last, snowflake(id))
	}
	return last, err
}

// lastPostNote names the note that holds the id of the last message of this
// letter's lane. Erasing a user removes the note that has their id in its name.
func (d *delivery) lastPostNote() string {
	if d.Kind == kindWhisper {
		return postedNote + ":" + string(d.User)
	}
	return postedNote
}

// snowflake reads an id, and gives 0 for anything else.
func snowflake(id string) chat.Snowflake {
	n, _ := strconv.ParseUint(id, 10, 64)
	return chat.Snowflake(n)
}
