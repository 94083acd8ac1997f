package referee

import (
	"context"
	"reflect"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/bot/internal/view/lang"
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

// letters tell of an action: its news, then the cards that it opened, changed
// or closed, then its DMs.
func (t *staged) letters(ctx context.Context, before *table.Table, outcome *Outcome) ([]chat.Letter, error) {
	old, now := view.Cards(lang.English, before.SeenBy(chat.User{})), view.Cards(lang.English, t.public())
	var posted []view.Card
	var edits []chat.Letter
	for _, card := range now {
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
		case (ofScene && t.action.Recheck) || !reflect.DeepEqual(card.Message, old[at].Message):
			edits = append(edits, chat.Letter{Errand: chat.Refresh, Card: card.Key})
		}
	}
	for _, card := range old {
		if !slices.ContainsFunc(now, func(c view.Card) bool { return c.Key == card.Key }) {
			edits = append(edits, chat.Letter{Errand: chat.Close, Card: card.Key, Message: card.Closed()})
		}
	}
	whispers, err := t.whispers(ctx, before)
	return slices.Concat(t.posts(posted, outcome), edits, whispers), err
}

func (t *staged) posts(cards []view.Card, outcome *Outcome) (letters []chat.Letter) {
	var pinged []chat.UserID
	letters, direct := view.News(lang.English, t.public(), t.action.Log.Events, cards)
	for _, letter := range letters {
		pinged = append(pinged, letter.Message.Pings...)
	}
	if direct && len(letters) > 0 && t.visit.Aloud && t.table.Clock.Parked == "" {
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

// whispers are the DMs: warnings about someone's own order and, for those who
// asked for them, prompts of a new round or a new save.
func (t *staged) whispers(ctx context.Context, before *table.Table) (letters []chat.Letter, err error) {
	send := func(to chat.UserID, quiet bool, messages []chat.Message) {
		for _, m := range messages {
			letters = append(letters, chat.Letter{Errand: chat.Whisper, User: to, Quiet: quiet, Message: m})
		}
	}
	for _, w := range t.action.Warnings {
		send(w.To, true, view.Lines(lang.English, w.Says))
	}
	newRound, saving := t.table.Epoch != before.Epoch, t.newlySaving()
	for _, user := range t.table.Awaited() {
		if !newRound && !slices.Contains(saving, user) {
			continue
		}
		person, err := t.Person(ctx, user)
		if err != nil {
			return nil, err
		}
		if !person.Prompts {
			continue
		}
		// A stranger's panel could pass for that of their own table.
		seen := t.table.SeenBy(chat.User{ID: user})
		if !seen.Familiar {
			continue
		}
		if newRound {
			send(user, false, view.RoundPrompt(lang.English, seen))
		}
		if slices.Contains(saving, user) {
			send(user, false, view.SavePrompt(lang.English, seen))
		}
	}
	return letters, nil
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
