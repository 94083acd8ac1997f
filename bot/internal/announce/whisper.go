package announce

import (
	"slices"
	"sync"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

// whispers are the DMs: warnings about someone's own secrets and, for those who
// asked for them and are awake, prompts of whatever has begun to wait on them.
func (a Action) whispers() (letters []chat.Letter) {
	send := func(to chat.UserID, quiet bool, messages []chat.Message) {
		for _, m := range messages {
			letters = append(letters, chat.Letter{Errand: chat.Whisper, User: to, Quiet: quiet, Message: m})
		}
	}
	for _, w := range a.Warnings {
		send(w.To, true, view.Lines(a.Lang, w.Says))
	}
	reveal := sync.OnceValue(a.latestReveal)
	waiting, before := a.Table.Waiting(), a.Before.Waiting()
	for _, user := range waiting.Users() {
		send(user, false, a.prompts(user, waiting.On(user), before, reveal))
	}
	return letters
}

// prompts tells a user of those of their duties that were not waiting before the action.
func (a Action) prompts(user chat.UserID, waiting, before table.Duties, reveal func() journal.Event) (messages []chat.Message) {
	woken := slices.Contains(a.Woken, user)
	newRound := (woken || a.Table.Epoch != a.Before.Epoch) && slices.ContainsFunc(waiting, func(d table.Duty) bool { return d.Need.OfRound() })
	newSave := slices.Contains(a.newlySaving(), user)
	asks := slices.DeleteFunc(a.Table.AsksOf(user), func(ask *table.Ask) bool { return !woken && !a.asked(ask) })
	// Rounds and requests have prompts of their own. Nobody is told of what they just did themselves.
	others := waiting.Where(func(d table.Duty) bool {
		isNew := user != a.User.ID && !slices.Contains(before, d)
		return !d.Need.OfRound() && d.Need != table.NeedRoll && (woken || isNew)
	})
	if !newRound && !newSave && len(asks)+len(others) == 0 {
		return nil
	}
	if habits := a.Habits(user); !habits.Prompts || habits.Night.At(a.Log.Now) {
		return nil
	}
	// A stranger's panel could pass for that of their own table.
	seen := a.Table.SeenBy(chat.User{ID: user})
	if !seen.Familiar {
		return nil
	}
	if newRound {
		messages = view.RoundPrompt(a.Lang, seen, reveal())
	}
	if newSave {
		messages = append(messages, view.SavePrompt(a.Lang, seen)...)
	}
	for _, ask := range asks {
		messages = append(messages, view.AskPrompt(a.Lang, seen, ask.ID)...)
	}
	if len(others) > 0 {
		messages = append(messages, view.DutyPrompt(a.Lang, seen, others)...)
	}
	return messages
}

// asked reports whether this action is the one that made a request.
func (a Action) asked(ask *table.Ask) bool {
	return slices.ContainsFunc(a.Log.Events, func(e journal.Event) bool {
		note, ok := e.(*journal.Note)
		return ok && note.Ask == ask.ID && note.Type == journal.TypeNoir && len(note.Pings) > 0
	})
}

// latestReveal returns this action's last reveal, or else the one before it.
func (a Action) latestReveal() journal.Event {
	for _, event := range slices.Backward(a.Log.Events) {
		if _, ok := event.(*journal.Reveal); ok {
			return event
		}
	}
	return a.LastReveal()
}

// newlySaving lists those who have a save to answer that this action called.
func (a Action) newlySaving() (users []chat.UserID) {
	for _, event := range a.Log.Events {
		call, ok := event.(*journal.Call)
		if !ok || call.Kind == journal.ByWord {
			continue
		}
		if save := a.Table.Scene.OpenSave(call.ID); save != nil {
			users = append(users, a.Table.Answerers(scene.Wait{Seat: a.Table.Scene.Seat(save.Target), Need: scene.NeedSave})...)
		}
	}
	return users
}
