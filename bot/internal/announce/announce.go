// Package announce decides what an action has Jehu send: which posts, which cards
// to open, edit or close, and which DMs. It sends and stores nothing itself.
package announce

import (
	"reflect"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/view"
)

// Action is one that has finished, and what is needed to tell of it.
type Action struct {
	*table.Action
	// Table is the one that it was played at, and Before is how the public saw that until then.
	Table  *table.Table
	Before table.Seen
	Lang   *lang.Language
	// Habits tells how a user wants to be called on.
	Habits func(chat.UserID) table.Habits
	// LastReveal returns the stored reveal of the round before this one, or nil.
	LastReveal func() journal.Event
}

// Mail is all that is to be sent for one action.
type Mail struct {
	// Letters are its news, then the cards that it opened, changed or closed, then its DMs.
	Letters []chat.Letter
	// Direct says that the first letter tells of the actor's own deed, and so could be
	// the reply to their command.
	Direct bool
	// Gathered are the events that went into the round's feed, in place of a post.
	Gathered []journal.Event
}

// Compose writes an action's mail. The events must already be concealed. Those
// that belong in the round's feed are added to the table's.
func Compose(a Action) (Mail, error) {
	news, gathered, err := a.gather()
	if err != nil {
		return Mail{}, err
	}
	public := a.public()
	cards, edits := a.cards(public)
	letters, direct := view.News(a.Lang, public, news, cards)
	direct = direct && len(letters) > 0
	letters = slices.Concat(letters, postsOf(cards, letters), edits)
	midRound := public.Scene.Underway() && public.Epoch == a.Before.Epoch && !a.Repost
	for i := range letters {
		letters[i].Paced = midRound && letters[i].Card != ""
		letters[i].Message = view.WithoutOutsiders(a.Lang, public, letters[i].Message)
	}
	return Mail{Letters: append(letters, a.whispers()...), Direct: direct, Gathered: gathered}, nil
}

func (a Action) public() table.Seen { return a.Table.SeenBy(chat.User{}) }

// cards returns those that are to be posted, and the edits of those that are out already.
func (a Action) cards(public table.Seen) (posted []view.Face, edits []chat.Letter) {
	old, now := view.Cards(a.Lang, a.Before), view.Cards(a.Lang, public)
	for _, live := range now {
		card := live.Draw()
		at := slices.IndexFunc(old, func(c view.Card) bool { return c.Key == card.Key })
		switch {
		case at < 0:
			posted = append(posted, card)
		case a.Repost && card.Key == view.SceneCard(public.Open):
			// Only a resumed clock is a reason to ping again.
			if a.Before.Clock.Paused == public.Clock.Paused {
				card.Message.Pings = nil
			}
			posted = append(posted, card)
		case a.Recheck || !reflect.DeepEqual(card.Message, old[at].Draw().Message):
			edits = append(edits, chat.Letter{Errand: chat.Refresh, Card: card.Key})
		}
	}
	for _, card := range old {
		if !slices.ContainsFunc(now, func(c view.Card) bool { return c.Key == card.Key }) {
			edits = append(edits, chat.Letter{Errand: chat.Close, Card: card.Key, Message: card.Closed()})
		}
	}
	return posted, edits
}

// postsOf makes letters of new cards. They ping nobody whom the news has just pinged.
func postsOf(cards []view.Face, news []chat.Letter) (letters []chat.Letter) {
	var pinged []chat.UserID
	for _, letter := range news {
		pinged = append(pinged, letter.Message.Pings...)
	}
	for _, card := range cards {
		card.Message.Pings = slices.DeleteFunc(card.Message.Pings, func(u chat.UserID) bool { return slices.Contains(pinged, u) })
		letters = append(letters, chat.Letter{Card: card.Key, Message: card.Message})
	}
	return letters
}
