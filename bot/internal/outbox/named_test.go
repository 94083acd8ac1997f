package outbox

import (
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// standing lists the messages that have not been deleted.
func (r *rig) standing() (messages []chat.Message) {
	r.locked(func() {
		for _, p := range r.posts {
			if !p.deleted {
				messages = append(messages, p.message)
			}
		}
	})
	return messages
}

func TestANamedPostIsRewrittenAndRemovedAfterARestart(t *testing.T) {
	scenario(t, func(r *rig) {
		r.commit("a", chat.Letter{Name: "post", Message: chat.Message{Content: "first", Wide: true}})
		r.idle()
		id := chat.MessageID(r.posts[0].id.String())
		name := func() string {
			name, err := r.NameOf(t.Context(), "a", id)
			r.ok(err)
			return name
		}
		r.restart(time.Hour)
		r.equal(name(), "post")

		r.commit("a",
			chat.Letter{Errand: chat.Rewrite, Name: "post", Message: chat.Message{Content: "second"}},
			chat.Letter{Errand: chat.Rewrite, Name: "more", Message: chat.Message{Content: "new"}},
			chat.Letter{Errand: chat.Rewrite, Name: "more", Message: chat.Message{Content: "newer"}},
		)
		r.idle()
		r.equal(r.standing(), []chat.Message{{Content: "second", Wide: true}, {Content: "newer"}})

		r.commit("a", chat.Letter{Errand: chat.Remove, Name: "post"}, chat.Letter{Errand: chat.Remove, Name: "never posted"})
		r.idle()
		r.equal(r.standing(), []chat.Message{{Content: "newer"}})
		r.equal(name(), "")
	})
}

func TestARewriteThatABackupHoldsIsLookedForBeforeItPosts(t *testing.T) {
	scenario(t, func(r *rig) {
		r.fail("send", chat.NoAccess)
		// An edit has made a post longer, so that it needs a further message.
		r.deliver("a", chat.Letter{Errand: chat.Rewrite, Name: "more", Message: chat.Message{Content: "the rest"}})
		// The original went on to post it.
		r.locked(func() { r.add("a", chat.Message{Content: "the rest"}, "") })
		r.on(nil)
		r.restart(time.Hour)
		r.Retry("a")
		r.idle()
		r.shows("a", "the rest")

		r.deliver("a", chat.Letter{Errand: chat.Remove, Name: "more"})
		r.equal(len(r.standing()), 0)
	})
}
