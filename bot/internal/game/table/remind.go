package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/clock"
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
	// usualPatience is how long something waits before its reminder, at a table with no usual deadline.
	usualPatience = 24 * time.Hour
)

// Wake is when the table next has something to do by itself, or the zero time.
func (o *Open) Wake() time.Time {
	wake := earliest(earliest(o.Clock.Wake(), o.Clock.Dawn), o.TurnDue())
	for _, ask := range o.Asks {
		wake = earliest(wake, ask.RemindAt)
	}
	for _, f := range o.Followups {
		wake = earliest(wake, f.At)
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

// reminderOf is when a user is reminded of the round. It may be never.
func (a Reminders) reminderOf(user chat.UserID) time.Time {
	return outsideNight(a.habits(user).Night, a.Clock.Since, cmp.Or(a.Clock.Quarter, a.Clock.RemindAt), a.Clock.Due)
}

// outsideNight moves a reminder that falls in someone's night to just before it, or else
// to just after. It must stay between since and due, and is the zero time if it can't.
func outsideNight(night clock.Quiet, since, reminder, due time.Time) time.Time {
	if !night.At(reminder) {
		return reminder
	}
	dusk := reminder
	for night.At(dusk) {
		dusk = dusk.Add(-beforeNight)
	}
	dusk = dusk.Add(-beforeNight)
	if dusk.After(since) {
		return dusk
	}
	if dawn := night.Add(reminder, time.Second).UTC(); dawn.Before(due) {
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
	c.Reminded = c.RemindAt.IsZero()
	a.Recheck = true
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
		a.Woken = append(a.Woken, slices.DeleteFunc(a.Waiting().Users(), func(user chat.UserID) bool {
			return !a.habits(user).Night.At(dawn.Add(-time.Minute))
		})...)
		a.setDawn()
	} else if len(a.Woken) > 0 {
		a.setDawn()
	}
}

// holdPrompts notes when to send the DMs that this action would have sent in someone's night.
func (a Reminders) holdPrompts() {
	prompts := func(e journal.Event) bool {
		note, _ := e.(*journal.Note)
		return a.when.opened || e.Header().Type == journal.TypeCall || (note != nil && note.Ask != 0)
	}
	if slices.ContainsFunc(a.Log.Events, prompts) {
		a.setDawn()
	}
}

// setDawn has the table wake when the first night ends of those who are owed a prompt.
func (a Reminders) setDawn() {
	for _, user := range a.Waiting().Users() {
		if h := a.habits(user); h.Prompts && h.Night.At(a.Log.Now) {
			a.Clock.Dawn = earliest(a.Clock.Dawn, h.Night.Add(a.Log.Now, time.Second).UTC())
		}
	}
}

// scheduleAsk sets a request's one reminder.
func (a Reminders) scheduleAsk(ask *Ask) {
	ask.RemindAt = time.Time{}
	if !ask.Anyone {
		ask.RemindAt = a.afterPatience(usersOf(a.askedOf(ask)))
	}
}

// afterPatience is when to remind some users of what begins to wait now and has no
// deadline: after three quarters of the table's usual one, or else after a day.
func (a Reminders) afterPatience(users []chat.UserID) time.Time {
	wait := usualPatience
	if a.Deadline != 0 {
		wait = max(a.Deadline.Duration()*3/4, shortestReminded)
	}
	return a.whenAwake(a.Quiet.Add(a.Log.Now, wait), users)
}

// whenAwake moves a time past the table's quiet hours and some users' nights. Where
// those leave no hour free for all, it passes each of them once.
func (a Reminders) whenAwake(at time.Time, users []chat.UserID) time.Time {
	quiets := []clock.Quiet{a.Quiet}
	for _, user := range users {
		quiets = append(quiets, a.habits(user).Night)
	}
	for _, quiet := range quiets {
		if quiet.At(at) {
			at = quiet.Add(at, time.Second)
		}
	}
	return at.UTC()
}

// DMsClosed says, once, that a player's DM prompts have been turned off.
func (a Reminders) DMsClosed(user chat.UserID) {
	if slices.Contains(a.Acted, user) || (Visitor{Open: a.Open, User: chat.User{ID: user}}).PlaysHere() {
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
