package outbox

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/store"
)

func closing(text string) chat.Letter {
	return chat.Letter{Errand: chat.Close, Card: "round", Message: chat.Message{Content: text}}
}

// withCard is a scenario in which channel a has a card.
func withCard(t *testing.T, test func(r *rig)) {
	scenario(t, func(r *rig) {
		r.deliver("a", card("first"))
		test(r)
	})
}

func TestABurstOfRefreshesMakesOneEdit(t *testing.T) {
	withCard(t, func(r *rig) {
		for i := range 9 {
			r.commit("a", r.change("a", fmt.Sprint(i+1, " sealed")))
			pass(100 * time.Millisecond)
		}
		r.pending(1)
		r.idle()
		r.shows("a", "9 sealed [buttons]")
		r.equal(len(r.made("edit")), 1)
	})
}

func TestARefreshDuringAnEditIsNotLost(t *testing.T) {
	withCard(t, func(r *rig) {
		r.once("edit", func(*call) error {
			r.commit("a", r.change("a", "2 sealed"))
			return nil
		})
		r.deliver("a", r.change("a", "1 sealed"))
		r.shows("a", "2 sealed [buttons]")
	})
}

func TestRefreshesMergeWhileAnEditIsRateLimited(t *testing.T) {
	withCard(t, func(r *rig) {
		r.once("edit", func(*call) error { return &chat.Failure{Cause: chat.Limited, Wait: time.Minute} })
		for i := range 5 {
			r.commit("a", r.change("a", fmt.Sprint(i+1, " sealed")))
			pass(2 * time.Second)
		}
		r.idle()
		r.shows("a", "5 sealed [buttons]")
		r.equal(len(r.made("edit")), 2)
	})
}

func TestASlowEditDelaysNoPostAndBringsNoButtonsBack(t *testing.T) {
	withCard(t, func(r *rig) {
		r.once("edit", func(*call) error { time.Sleep(20 * time.Second); return nil })
		r.commit("a", r.change("a", "1 sealed"))
		pass(2 * time.Second)
		r.commit("a", say("reveal"), card("second"))
		pass(0)
		r.shows("a", "first [buttons]", "reveal", "second [buttons]")
		r.idle()
		r.shows("a", "1 sealed", "reveal", "second [buttons]")
	})
}

func TestAnOldCardNeverShowsTheNextRound(t *testing.T) {
	for _, revealFails := range []bool{false, true} {
		withCard(t, func(r *rig) {
			var reveal sync.Once
			r.retune(func(c *Config) {
				c.Tables = tables{rig: r, card: func(ctx context.Context, key, name string) (chat.Message, bool, error) {
					reveal.Do(func() {
						r.change("a", "second")
						r.commit("a", say("reveal"), card("second"))
						time.Sleep(time.Second / 4)
					})
					return r.Card(ctx, key, name)
				}}
			})
			if revealFails {
				r.once("send", lose)
			}
			r.deliver("a", r.change("a", "1 sealed"))
			r.shows("a", "first", "reveal", "second [buttons]")
		})
	}
}

func TestACloseReplacesPendingRefreshesAndMeansTheCardBeforeIt(t *testing.T) {
	withCard(t, func(r *rig) {
		r.commit("a", r.change("a", "1 sealed"))
		r.deliver("a", closing("over"))
		r.equal(len(r.made("edit")), 1)
		r.deliver("a", card("second"), closing("over too"), card("third"), r.change("a", "third, 1 sealed"))
		r.shows("a", "over", "over too", "third, 1 sealed [buttons]")
	})
}

func TestACardThatIsNotLiveIsLeftAlone(t *testing.T) {
	withCard(t, func(r *rig) {
		r.deliver("a", r.change("a", ""))
		r.deliver("never posted", r.change("never posted", "x"), closing("x"))
		r.equal(len(r.made("send", "edit")), 1)
		r.pending(0)
	})
}

func TestADeletedCardComesBackOnce(t *testing.T) {
	withCard(t, func(r *rig) {
		r.locked(func() { r.posts[0].deleted = true })
		r.once("send", func(c *call) error {
			r.commit("a", r.change("a", "2 sealed"))
			return lose(c)
		})
		r.deliver("a", r.change("a", "1 sealed"))
		r.shows("a", "2 sealed [buttons]")
	})
}

func TestACardInAnArchivedThreadIsPostedAnew(t *testing.T) {
	withCard(t, func(r *rig) {
		r.once("edit", func(*call) error { return &chat.Failure{Cause: chat.Archived} })
		r.deliver("a", r.change("a", "1 sealed"))
		r.shows("a", "first", "1 sealed [buttons]")
	})
}

func TestACardThatIsReplacedMeanwhileIsNotPostedAnew(t *testing.T) {
	for during, want := range map[string][]string{
		"edit": {"reveal", "second [buttons]"},
		"send": {"1 sealed", "reveal", "second [buttons]"},
	} {
		withCard(t, func(r *rig) {
			r.locked(func() { r.posts[0].deleted = true })
			r.once(during, func(c *call) error {
				r.change("a", "second")
				r.commit("a", say("reveal"), card("second"))
				c.lost = during == "send"
				return nil
			})
			r.deliver("a", r.change("a", "1 sealed"))
			r.shows("a", want...)
		})
	}
}

func TestARefreshFindsOutALockedThread(t *testing.T) {
	withCard(t, func(r *rig) {
		r.on(func(*call) error { return &chat.Failure{Cause: chat.Locked} })
		r.deliver("a", r.change("a", "1 sealed"))
		r.noticed("parked a locked")
	})
}

func TestFailedEditsBlockNothing(t *testing.T) {
	for _, cause := range []chat.Cause{chat.Passing, chat.NoAccess, chat.Rejected} {
		withCard(t, func(r *rig) {
			r.fail("edit", cause)
			r.commit("a", r.change("a", "hush"))
			pass(2 * time.Second)
			r.commit("a", say("reveal"))
			pass(0)
			r.shows("a", "first [buttons]", "reveal")
			r.idle()
			r.pending(0)
			r.noticed()
		})
	}
}

func TestARejectedEditIsMadePlain(t *testing.T) {
	withCard(t, func(r *rig) {
		r.once("edit", func(*call) error { return &chat.Failure{Cause: chat.Rejected} })
		last := closing("hush won")
		last.Message.Plain = "h… won"
		r.deliver("a", last)
		r.shows("a", "h… won")
	})
}

func TestACardThatCannotBeShownBlocksNothing(t *testing.T) {
	withCard(t, func(r *rig) {
		looks := 0
		r.retune(func(c *Config) {
			c.Tables = tables{rig: r, card: func(ctx context.Context, key, name string) (chat.Message, bool, error) {
				looks++
				switch looks {
				case 1:
					return r.Card(ctx, key, name)
				case 2:
					panic("hush")
				}
				return chat.Message{}, false, errors.New("hush")
			}}
		})
		r.locked(func() { r.posts[0].deleted = true })
		r.deliver("a", r.change("a", "1 sealed"))
		r.deliver("a", r.change("a", "2 sealed"), say("reveal"))
		r.shows("a", "reveal")
		r.pending(0)
	})
}

func TestAtTheRateLimitRevealsGoBeforeEdits(t *testing.T) {
	scenario(t, func(r *rig) {
		const tables = 70
		for i := range tables {
			r.commit(fmt.Sprint(i), card("first"))
		}
		r.idle()
		for i := range tables {
			r.commit(fmt.Sprint(i), r.change(fmt.Sprint(i), "1 sealed"))
		}
		pass(1100 * time.Millisecond)
		revealed := time.Now()
		for i := range tables {
			r.commit(fmt.Sprint("other ", i), say("reveal"))
		}
		r.idle()

		calls := r.made("send", "edit")
		r.equal(len(calls), 3*tables)
		r.withinRateLimit(calls)
		lastReveal, overtaken := r.made("send")[2*tables-1].at, 0
		for _, edit := range r.made("edit") {
			if edit.at.After(lastReveal) {
				overtaken++
			} else if edit.at.After(revealed) {
				r.t.Fatal("an edit went before a waiting reveal")
			}
		}
		if overtaken < tables/2 {
			r.t.Errorf("only %d edits were waiting", overtaken)
		}
	})
}

func TestSlowPicturesDoNotBunchCallsPastTheRateLimit(t *testing.T) {
	scenario(t, func(r *rig) {
		const tables = 100
		drawn := time.Now().Add(2 * time.Second)
		r.retune(func(c *Config) {
			c.Draw = func(_ context.Context, picture []byte) (chat.File, error) {
				time.Sleep(time.Until(drawn))
				return chat.File{Name: "race.png"}, nil
			}
		})
		reveal := say("reveal")
		reveal.Picture = []byte("{}")
		for i := range tables {
			r.commit(fmt.Sprint(i), reveal)
		}
		r.idle()
		calls := r.made("send")
		r.equal(len(calls), tables)
		r.withinRateLimit(calls)
	})
}

func TestAHintedRefreshGoesOutOnTimeAndDelaysNoPost(t *testing.T) {
	withCard(t, func(r *rig) {
		hint := func(text string) {
			r.ok(r.db.Commit(r.t.Context(), store.Change{Key: "a", Messages: new(Outbox).Pack("a", "a", time.Now(), []chat.Letter{r.change("a", text)})}))
			r.Hint("a")
		}
		hint("1 sealed")
		pass(1100 * time.Millisecond)
		r.shows("a", "1 sealed [buttons]")
		hint("2 sealed")
		r.commit("a", say("news"))
		pass(0)
		r.shows("a", "1 sealed [buttons]", "news")
		r.idle()
		r.shows("a", "2 sealed [buttons]", "news")
	})
}

func TestACardIsGivenARoundsNewsOnlySoOften(t *testing.T) {
	closing := chat.Letter{Errand: chat.Close, Message: chat.Message{Content: "closed"}}
	for name, test := range map[string]struct {
		then func(*rig)
		want []string
	}{
		"not yet":          {func(*rig) {}, []string{"1 sealed [buttons]"}},
		"a post goes past": {func(r *rig) { r.commit("a", say("news")) }, []string{"1 sealed [buttons]", "news"}},
		"in its time":      {func(*rig) { pass(15 * time.Second) }, []string{"3 sealed [buttons]"}},
		"at a stop":        {(*rig).idle, []string{"3 sealed [buttons]"}},
		"closed at once":   {func(r *rig) { r.commit("a", closing) }, []string{"closed"}},
	} {
		t.Run(name, func(t *testing.T) {
			withCard(t, func(r *rig) {
				for _, text := range []string{"1 sealed", "2 sealed", "3 sealed"} {
					letter := r.change("a", text)
					letter.Paced, closing.Card = true, letter.Card
					r.commit("a", letter)
					pass(5 * time.Second)
				}
				test.then(r)
				pass(2 * time.Second)
				r.shows("a", test.want...)
				r.equal(len(r.made("edit")) <= 2, true)
			})
		})
	}
}

func (r *rig) withinRateLimit(calls []call) {
	r.t.Helper()
	for i := range calls[49:] {
		if span := calls[i+49].at.Sub(calls[i].at); span < time.Second {
			r.t.Fatalf("50 requests in %v", span)
		}
	}
}
