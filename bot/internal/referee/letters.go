package referee

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/store"
)

func (t *staged) public() table.Seen { return t.table.SeenBy(chat.User{}) }

// routineLetters are those of an action with no event, such as a seal. Its
// card is drawn only when the edit goes out.
func (t *staged) routineLetters() []chat.Letter {
	card := view.SceneCard(&t.table.Open)
	if card == "" || (table.LooksAlike(t.was, t.change.Body) && !t.action.Recheck) {
		return nil
	}
	return []chat.Letter{{Errand: chat.Refresh, Card: card}}
}

// fewOrders is the most orders that can each have an edit, in a round of five requests.
const fewOrders = 3

// onlyTallies reports whether an action with no event is a seal whose edit can
// wait for the next: one of many, and not the one that leaves a last player.
func (t *staged) onlyTallies() bool {
	if t.action.Recheck || len(t.table.Awaited()) < 2 {
		return false
	}
	field := t.table.Field()
	return len(t.table.Scene.Where(func(s *scene.Seat) bool { return field.GivesOrders(s) && !s.Auto() && !s.Absent() })) > fewOrders
}

// letters tell of an action: its news, then the cards that it opened, changed
// or closed, then its DMs.
func (t *staged) letters(ctx context.Context, before *table.Table, outcome *Outcome) ([]chat.Letter, error) {
	news, err := t.gather(before, outcome)
	if err != nil {
		return nil, err
	}
	public := t.public()
	old, now := view.Cards(t.lang, before.SeenBy(chat.User{})), view.Cards(t.lang, public)
	var posted []view.Face
	var edits []chat.Letter
	for _, live := range now {
		card := live.Draw()
		at := slices.IndexFunc(old, func(c view.Card) bool { return c.Key == card.Key })
		switch ofScene := card.Key == view.SceneCard(&t.table.Open); {
		case at < 0:
			posted = append(posted, card)
		case ofScene && t.action.Repost:
			// Only a resumed clock is a reason to ping again.
			if before.Clock.Paused == t.table.Clock.Paused {
				card.Message.Pings = nil
			}
			posted = append(posted, card)
		case (ofScene && t.action.Recheck) || !reflect.DeepEqual(card.Message, old[at].Draw().Message):
			edits = append(edits, chat.Letter{Errand: chat.Refresh, Card: card.Key})
		}
	}
	for _, card := range old {
		if !slices.ContainsFunc(now, func(c view.Card) bool { return c.Key == card.Key }) {
			edits = append(edits, chat.Letter{Errand: chat.Close, Card: card.Key, Message: card.Closed()})
		}
	}
	return slices.Concat(t.posts(public, news, posted, outcome), edits, t.whispers(ctx, before)), nil
}

func (t *staged) posts(public table.Seen, news []journal.Event, cards []view.Face, outcome *Outcome) (letters []chat.Letter) {
	var pinged []chat.UserID
	letters, direct := view.News(t.lang, public, news, cards)
	for _, letter := range letters {
		pinged = append(pinged, letter.Message.Pings...)
	}
	if direct && len(letters) > 0 && t.visit.Aloud && !t.action.Discreet && t.table.Clock.Parked == "" {
		key, reply, outbox := t.change.Key, t.visit.ID, t.outbox
		letters[0].Reply, outcome.Aloud = reply, &letters[0].Message
		outcome.Settle = func(posted bool) { outbox.Settle(key, reply, posted) }
	}
	for _, card := range cards {
		card.Message.Pings = slices.DeleteFunc(card.Message.Pings, func(u chat.UserID) bool { return slices.Contains(pinged, u) })
		letters = append(letters, chat.Letter{Card: card.Key, Message: card.Message})
	}
	return letters
}

// whispers are the DMs: warnings about someone's own secrets and, for those who
// asked for them and are awake, prompts of a new round, save or request.
func (t *staged) whispers(ctx context.Context, before *table.Table) (letters []chat.Letter) {
	send := func(to chat.UserID, quiet bool, messages []chat.Message) {
		for _, m := range messages {
			letters = append(letters, chat.Letter{Errand: chat.Whisper, User: to, Quiet: quiet, Message: m})
		}
	}
	for _, w := range t.action.Warnings {
		send(w.To, true, view.Lines(t.lang, w.Says))
	}
	var asked []int
	var reveal journal.Event
	for _, event := range t.action.Log.Events {
		if note, ok := event.(*journal.Note); ok && note.Ask != 0 && note.Type == journal.TypeNoir && len(note.Pings) > 0 {
			asked = append(asked, note.Ask)
		} else if _, ok := event.(*journal.Reveal); ok {
			reveal = event
		}
	}
	awaited, saving := t.table.Awaited(), t.newlySaving()
	for _, user := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(awaited, t.table.YetToRoll())))) {
		woken := slices.Contains(t.action.Woken, user)
		newRound := (woken || t.table.Epoch != before.Epoch) && slices.Contains(awaited, user)
		asks := slices.DeleteFunc(t.table.AsksOf(user), func(ask *table.Ask) bool { return !woken && !slices.Contains(asked, ask.ID) })
		if !newRound && !slices.Contains(saving, user) && len(asks) == 0 {
			continue
		}
		if habits := t.habitsOf(ctx, user); !habits.Prompts || habits.Night.At(t.action.Log.Now) {
			continue
		}
		// A stranger's panel could pass for that of their own table.
		seen := t.table.SeenBy(chat.User{ID: user})
		if !seen.Familiar {
			continue
		}
		if newRound {
			if reveal == nil {
				reveal = t.lastReveal(ctx)
			}
			send(user, false, view.RoundPrompt(t.lang, seen, reveal))
		}
		if slices.Contains(saving, user) {
			send(user, false, view.SavePrompt(t.lang, seen))
		}
		for _, ask := range asks {
			send(user, false, view.AskPrompt(t.lang, seen, ask.ID))
		}
	}
	return letters
}

// lastReveal returns the stored reveal of the round before this one, or nil. A prompt can do without.
func (t *staged) lastReveal(ctx context.Context) (reveal journal.Event) {
	if s := t.table.Scene; !s.HasOrders() || s.Round < 2 || t.change.Purge || t.change.PopUndo {
		return nil
	}
	public := t.public()
	_, _ = t.Annals().back(ctx, t.visit.Table, t.table.Seq, logBatch, func(stored store.Entry) (bool, error) {
		e, err := public.Entry(stored.Body, stored.Undone)
		if found, ok := e.(*journal.Reveal); ok && !found.Undone {
			reveal = found
		}
		return reveal == nil, err
	})
	return reveal
}

// newlySaving lists those who have a save to answer that this action called.
func (t *staged) newlySaving() (users []chat.UserID) {
	for _, event := range t.action.Log.Events {
		if call, ok := event.(*journal.Call); ok && call.Kind != journal.ByWord {
			if save := t.table.Scene.OpenSave(call.ID); save != nil {
				users = append(users, t.table.Answerers(scene.Wait{Seat: t.table.Scene.Seat(save.Target), Need: scene.NeedSave})...)
			}
		}
	}
	return users
}

// LanguageOf is that of a table's posts: its own setting, or else its server's.
func LanguageOf(o *table.Open) *lang.Language { return lang.For(cmp.Or(o.Language, o.Locale)) }

// Language is that of the posts of the table with a key.
func (r *Referee) Language(ctx context.Context, key string) *lang.Language {
	channel, _ := channelOf(key)
	if t, _, err := r.load(ctx, Visit{Table: channel}); err == nil {
		return LanguageOf(&t.Open)
	}
	return lang.English
}
