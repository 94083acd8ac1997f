package table

import (
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Followup is the one reminder of a task. A round and a request keep their own, on
// the Clock and the Ask, so this is for everything else that waits on a person.
type Followup struct {
	Task
	// At is when to remind. It is zero once that is done, or if it never will be.
	At time.Time `json:"at,omitzero"`
	// PutOff says that it fell due in a quiet time, and was moved.
	PutOff bool `json:"put_off,omitempty"`
}

// slowRound is the shortest deadline that marks a scene as play-by-post.
const slowRound = time.Hour

// needsFollowup leaves out the lobby of a scene that is played live: nobody is coming back to it.
func (a Reminders) needsFollowup(d Duty) bool {
	if d.Need == NeedStart {
		return a.Scene.Deadline.Duration() >= slowRound
	}
	return !d.Need.OfRound() && d.Need != NeedRoll
}

// followUp ends an action. It gives each new task a reminder, drops those of the tasks
// that are done and, if the clock is the actor, posts those that are due.
func (a Reminders) followUp() {
	waiting, old := a.Waiting().Where(a.needsFollowup), a.Followups
	a.Followups = nil
	for _, duty := range waiting {
		same := func(f Followup) bool { return f.Task == duty.Task }
		switch at := slices.IndexFunc(old, same); {
		case slices.ContainsFunc(a.Followups, same):
		case at >= 0:
			a.Followups = append(a.Followups, old[at])
		default:
			a.Followups = append(a.Followups, Followup{Task: duty.Task, At: a.firstReminder(duty, waiting)})
			a.setDawn()
		}
	}
	if a.User.ID == "" {
		for i := range a.Followups {
			a.remindIfDue(&a.Followups[i], waiting)
		}
	}
}

// firstReminder times a turn with a deadline as a round, and anything else as a request.
func (a Reminders) firstReminder(duty Duty, waiting Duties) time.Time {
	if duty.Need != NeedTurn || a.Turn.Deadline == 0 {
		return a.afterPatience(waiting.of(duty.Task).Users())
	}
	whole, left := a.Turn.Deadline.Duration(), a.Quiet.Between(a.Log.Now, a.Turn.Due)
	if whole < shortestReminded || left <= whole/4 {
		return time.Time{}
	}
	quarter := a.Quiet.Add(a.Log.Now, left-whole/4).UTC()
	return outsideNight(a.habits(duty.User).Night, a.Log.Now, quarter, a.Turn.Due)
}

func (a Reminders) remindIfDue(f *Followup, waiting Duties) {
	if !a.due(f.At) {
		return
	}
	duties := waiting.of(f.Task)
	// Quiet hours or a night may have been set since, or an outage may have run into them.
	// It is put off once at most, since the GMs' nights together can cover the whole day.
	if awake := a.whenAwake(a.Log.Now, duties.Users()); awake.After(a.Log.Now) && !f.PutOff {
		f.At, f.PutOff = awake, true
		return
	}
	f.At = time.Time{}
	what := a.TaskWords(f.Task)
	if f.Need == NeedConsequence {
		what = a.gatherConsequences()
	}
	due := a.TurnDue()
	note := a.Log.Announce(journal.TypeClock, words.Sentences(
		words.Say("duty.reminder", a.peopleOf(duties), what), words.If(f.Need == NeedTurn && !due.IsZero(), "turn.until", due)))
	note.Pings = duties.Users()
	switch f.Need {
	case NeedTurn, NeedGMTurn:
		note.Turn = f.Item
	case NeedInjury:
		note.Injured = f.Character
	case NeedConsequence:
		note.Owed = true
	}
}

// gatherConsequences words all that are owed, and cancels their reminders, so that a GM gets one for the lot.
func (a Reminders) gatherConsequences() words.Phrase {
	var owed []words.Phrase
	for i, f := range a.Followups {
		if f.Need == NeedConsequence {
			a.Followups[i].At = time.Time{}
			owed = append(owed, a.TaskWords(f.Task))
		}
	}
	return words.Semicolons(owed...)
}
