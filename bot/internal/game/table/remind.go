package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Reminders calls on people at the right time of their day.
type Reminders struct {
	scope
	habits func(chat.UserID) Habits
	when   *timing
	// away is who was away as the action began.
	away *[]absentee
}

const (
	// beforeNight is about how long before someone's night their reminder comes.
	beforeNight = 15 * time.Minute
	// askPatience is when a request is reminded of, at a table with no usual deadline.
	askPatience = 24 * time.Hour
)

// Wake is when the table next has something to do by itself, or the zero time.
func (o *Open) Wake() time.Time {
	wake := earliest(earliest(o.Clock.Wake(), o.Clock.Dawn), o.TurnDue())
	for _, ask := range o.Asks {
		wake = earliest(wake, ask.RemindAt)
	}
	if o.Scene.Live() {
		for _, seat := range o.Scene.Seats {
			wake = earliest(wake, seat.Until)
		}
	}
	return wake
}

// earliest takes the zero time as never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}

func (a Reminders) due(at time.Time) bool { return !at.IsZero() && !a.Log.Now.Before(at) }

// reminderOf is when a user is reminded: with a quarter of the round left or, if
// that is in their night, just before it or else just after. It may be never.
func (a Reminders) reminderOf(user chat.UserID) time.Time {
	c, night := a.Clock, a.habits(user).Night
	dusk := cmp.Or(c.Quarter, c.RemindAt)
	if !night.At(dusk) {
		return dusk
	}
	for night.At(dusk) {
		dusk = dusk.Add(-beforeNight)
	}
	dusk = dusk.Add(-beforeNight)
	if dusk.After(c.Since) {
		return dusk
	}
	if dawn := night.Add(c.Quarter, time.Second).UTC(); dawn.Before(c.Due) {
		return dawn
	}
	return time.Time{}
}

func (a Reminders) nextReminder() (next time.Time) {
	for _, seat := range a.Scene.Where((*scene.Seat).Attended) {
		for _, user := range slices.Concat(a.playersOf(a.Field().Who(seat)), a.ActingGMs()) {
			if at := a.reminderOf(user); at.After(a.Clock.RemindedTo) {
				next = earliest(next, at)
			}
		}
	}
	return next
}

func (a Reminders) remind() {
	c, now := &a.Clock, a.Log.Now.UTC()
	if a.Quiet.At(now) {
		c.RemindAt = a.Quiet.Add(now, time.Second).UTC()
		return
	}
	users := slices.DeleteFunc(slices.Clone(a.Awaited()), func(user chat.UserID) bool {
		return !a.due(a.reminderOf(user)) || !a.reminderOf(user).After(c.RemindedTo)
	})
	if len(users) > 0 {
		a.Log.Note(journal.TypeClock, "clock.reminder", a.persons(users), a.Scene.Round, a.Scene.Name, c.Due).Pings = users
	}
	c.RemindedTo = now
	c.RemindAt = a.nextReminder()
	c.Reminded, a.Recheck = c.RemindAt.IsZero(), true
}

// wakePeople does what has fallen due besides the round's clock.
func (a Reminders) wakePeople() {
	if a.Scene.Live() {
		for _, seat := range a.Scene.Where(func(s *scene.Seat) bool { return a.due(s.Until) }) {
			// With little of the round left, they come back for the next.
			if due := a.Clock.Due; !due.IsZero() && a.Quiet.Between(a.Log.Now, due) < a.Scene.Deadline.Duration()/4 {
				seat.Until = a.Log.Now.Add(max(due.Sub(a.Log.Now), 0) + time.Second).UTC()
				continue
			}
			seat.Return()
			*a.away = slices.DeleteFunc(*a.away, func(who absentee) bool { return who.character == seat.Character })
			if users := a.playersOf(a.Field().Who(seat)); seat.Running() {
				a.Log.Note(journal.TypeClock, "away.returns", a.persons(users), a.Cast.Get(seat.Character).Name).Pings = users
				a.Woken = append(a.Woken, users...)
			}
		}
	}
	for _, ask := range a.Asks {
		if a.due(ask.RemindAt) {
			ask.RemindAt = time.Time{}
			a.remindOf(ask, a.askedOf(ask))
		}
	}
	if dawn := a.Clock.Dawn; a.due(dawn) {
		a.Clock.Dawn = time.Time{}
		a.Woken = append(a.Woken, slices.DeleteFunc(slices.Concat(a.Awaited(), a.YetToRoll()), func(user chat.UserID) bool {
			return !a.habits(user).Night.At(dawn.Add(-time.Minute))
		})...)
		a.setDawn()
	} else if len(a.Woken) > 0 {
		a.setDawn()
	}
}

// holdPrompts notes when to send the DMs that this action would have sent in someone's night.
func (a Reminders) holdPrompts() {
	if slices.ContainsFunc(a.Log.Events, func(e journal.Event) bool {
		note, _ := e.(*journal.Note)
		return a.when.opened || e.Header().Type == journal.TypeCall || (note != nil && note.Ask != 0)
	}) {
		a.setDawn()
	}
}

// setDawn has the table wake when the first night ends of those who are owed a prompt.
func (a Reminders) setDawn() {
	for _, user := range slices.Concat(a.Awaited(), a.YetToRoll()) {
		if h := a.habits(user); h.Prompts && h.Night.At(a.Log.Now) {
			a.Clock.Dawn = earliest(a.Clock.Dawn, h.Night.Add(a.Log.Now, time.Second).UTC())
		}
	}
}

// scheduleAsk sets a request's one reminder, outside the table's quiet hours and its players' nights.
func (a Reminders) scheduleAsk(ask *Ask) {
	ask.RemindAt = (time.Time{})
	if ask.Anyone {
		return
	}
	wait := askPatience
	if a.Deadline != 0 {
		wait = max(a.Deadline.Duration()*3/4, shortestReminded)
	}
	ask.RemindAt = a.Quiet.Add(a.Log.Now, wait).UTC()
	for _, user := range usersOf(a.askedOf(ask)) {
		if night := a.habits(user).Night; night.At(ask.RemindAt) {
			ask.RemindAt = night.Add(ask.RemindAt, time.Second).UTC()
		}
	}
}

// DMsClosed says, once, that a player's DM prompts have been turned off.
func (a Reminders) DMsClosed(user chat.UserID) {
	if slices.Contains(a.Acted, user) || (Visitor{Open: a.Open, User: chat.User{ID: user}}).Sits() {
		users := []chat.UserID{user}
		a.Log.Note(journal.TypeTable, "prompt.closed", a.persons(users)).Pings = users
	}
}

// remindOf reminds people of a request, with its button.
func (a Reminders) remindOf(ask *Ask, people []words.Person) {
	if len(people) > 0 {
		note := a.Log.Note(journal.TypeClock, "ask.still_asks", people, a.AskWords(ask, true), words.Reason(ask.For))
		note.Pings, note.Ask = usersOf(people), ask.ID
	}
}
