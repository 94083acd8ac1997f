package referee

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/store"
)

// addedNote and a message's id name the note that holds the seq of the entry which keeps that message.
const addedNote = "added:"

// Posts adds people's messages to a table's story, and changes its posts.
type Posts struct{ *Referee }

// Posts returns the referee's keeper of posts.
func (r *Referee) Posts() Posts { return Posts{r} }

// storedPost is a post, with the entry that holds it.
type storedPost struct {
	*journal.Say
	entry store.Entry
}

// find returns the post that a message shows or was kept as. Its Say is nil if there is none.
func (r Posts) find(ctx context.Context, channel chat.ChannelID, message chat.Snowflake) (storedPost, error) {
	key := tableKey(channel)
	name, nameErr := r.outbox.NameOf(ctx, key, chat.MessageID(message.String()))
	added, addedErr := r.cfg.Store.Note(ctx, key, addedNote+message.String())
	addedAt, _ := strconv.ParseInt(string(added), 10, 64) // No note gives 0.
	seq := cmp.Or(view.PostNamed(name), addedAt)
	if err := cmp.Or(nameErr, addedErr); err != nil || seq == 0 {
		return storedPost{}, err
	}
	entry, err := r.entryAt(ctx, key, seq)
	if entry == nil {
		return storedPost{}, err
	}
	event, err := journal.Decode(entry.Body)
	if say, ok := event.(*journal.Say); ok && !say.Retracted {
		return storedPost{Say: say, entry: *entry}, err
	}
	return storedPost{}, err
}

// Add keeps someone's message in the story, once.
func (r Posts) Add(ctx context.Context, v Visit, message chat.Target) (Outcome, error) {
	return r.play(ctx, v, func(m *move) error {
		already, err := r.find(ctx, v.Table, message.ID)
		if err != nil {
			return err
		}
		if already.Say != nil {
			return refusal.Illegal.Say("post.already")
		}
		post, err := m.action.Story().Keep(message)
		if err != nil {
			return err
		}
		// A webhook has no account, so its post is credited to whoever added it.
		if !message.Webhook {
			m.author = message.Author
		}
		m.change.Notes = map[string][]byte{addedNote + message.ID.String(): strconv.AppendInt(nil, post.Seq, 10)}
		return nil
	})
}

// Changeable returns the post that a message shows, if the viewer may change it.
func (r Posts) Changeable(ctx context.Context, s table.Seen, message chat.Snowflake) (*journal.Say, error) {
	post, err := r.changeable(ctx, s, message)
	return post.Say, err
}

func (r Posts) changeable(ctx context.Context, s table.Seen, message chat.Snowflake) (storedPost, error) {
	post, err := r.find(ctx, s.Channel, message)
	if err != nil || post.Say == nil {
		return storedPost{}, cmp.Or(err, refusal.Unknown.Say("post.none"))
	}
	credits, err := creditsOf(post.entry)
	if err == nil && !s.IsGM() && (credits == nil || credits.By != s.User.ID) {
		err = refusal.Forbidden.Say("post.not_yours")
	}
	return post, err
}

// Change edits or retracts the post that a message shows: in the log and, if Jehu
// posted it, in the channel. It returns the post as it was.
func (r Posts) Change(ctx context.Context, v Visit, message chat.Snowflake, change func(table.Seen, *journal.Say) error) (was journal.Say, err error) {
	var is journal.Say
	var home chat.ChannelID
	err = r.transact(ctx, v.ID, []chat.ChannelID{v.Table}, func(tx *transaction) error {
		key := tableKey(v.Table)
		seen, err := r.look(ctx, v)
		if err != nil {
			return err
		}
		post, err := r.changeable(ctx, seen, message)
		if err != nil {
			return err
		}
		was = *post.Say
		err = change(seen, post.Say)
		if err == nil && !post.Retracted { // A post is retracted only once, so that can't fill the queue.
			err = r.checkWaiting(ctx, key)
		}
		if err != nil {
			return err
		}
		rewritten, err := revise([]store.Entry{post.entry}, func(body *[]byte, credits *journal.Credits) (_ bool, err error) {
			if post.Retracted && credits != nil {
				*credits = journal.Credits{}
			}
			*body, err = journal.Encode(post.Say)
			return true, err
		})
		if err != nil {
			return err
		}
		public, err := r.look(ctx, Visit{Table: v.Table})
		if err != nil {
			return err
		}
		is, home = *post.Say, public.Within.Home
		letters := view.Repost(LanguageOf(public.Open), public, &was, post.Say)
		tx.afterwards = append(tx.afterwards, func() { r.outbox.Kick(key) })
		return tx.add(store.Change{Key: key, Rewritten: rewritten, Wipe: store.WipeSoon, Messages: r.outbox.Pack(key, v.Table, r.cfg.Now(), letters)})
	})
	if err != nil || home == "" {
		return was, err
	}
	return was, r.changeImported(ctx, home, v.Table, was, is.Narration)
}

// changeImported rewords the copy of a post that a campaign holds, if it was imported over
// the tables that it came from. The copy is in the last story to begin before the post in that table's log.
func (r Posts) changeImported(ctx context.Context, home, channel chat.ChannelID, was journal.Say, text string) error {
	var holder story.Beginning
	err := r.forward(ctx, campaignKey(home), 1, math.MaxInt32, func(e store.Entry) error {
		var told struct{ Began story.Beginning }
		if err := json.Unmarshal(e.Body, &told); err != nil || told.Began.Seq <= holder.Seq || told.Began.Seq > was.Seq {
			return err
		}
		entry, err := r.entryAt(ctx, tableKey(channel), told.Began.Seq)
		if entry == nil {
			return err
		}
		first, err := journal.Decode(entry.Body)
		if err == nil && story.BeginningAt(first) == told.Began {
			holder = told.Began
		}
		return err
	})
	if err != nil || holder.Seq == 0 {
		return err
	}
	return r.rewriteLog(ctx, campaignKey(home), func(body *[]byte, _ *journal.Credits) (_ bool, err error) {
		var told story.Story
		if err := json.Unmarshal(*body, &told); err != nil || told.Began != holder || !told.Reword(was.Narration, text) {
			return false, err
		}
		*body, err = journal.Encode(told)
		return true, err
	})
}
