package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table/clock"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/typed"
)

// Setup is what a table can pass on to the threads and posts beside it.
type Setup struct {
	GMs []chat.UserID `json:"gms,omitempty"`
	// Deadline is for new scenes that name none.
	Deadline scene.Span  `json:"deadline_seconds,omitempty"`
	Quiet    clock.Quiet `json:"quiet,omitzero"`
}

// SetupChange changes those of a table's settings that it gives, as typed.
type SetupChange struct{ Deadline, Zone, QuietHours, QuietDays string }

// SetUp changes the table's settings. A running clock keeps its time left.
func (a *Action) SetUp(change SetupChange) (err error) {
	if err := a.CheckGM("change the table's settings"); err != nil || change == (SetupChange{}) {
		return err
	}
	due := a.Clock.Due
	a.stopClock()
	if change.Deadline != "" {
		if a.Deadline, err = scene.ReadDeadline(change.Deadline); err != nil {
			return err
		}
	}
	if a.Quiet, err = change.quiet(a.Quiet); err != nil {
		return err
	}
	a.Log.Note(journal.TypeTable, "🛠️ %s changes the table's settings. %s", a.actor(), a.Describe())
	if a.syncClock(); !a.Clock.Due.Equal(due) {
		a.Log.Note(journal.TypeClock, "Round %d now ends %s.", a.Scene.Round, a.Clock.Due)
	}
	return nil
}

// NoteSaved announces that the table's setup has become its parent's default.
func (a *Action) NoteSaved() {
	a.Log.Note(journal.TypeTable, "🛠️ %s saves this table's GMs and settings for new threads and posts.", a.actor())
}

func (change SetupChange) quiet(q clock.Quiet) (clock.Quiet, error) {
	var zoneErr, hoursErr, daysErr error
	if change.Zone != "" {
		q.Zone, zoneErr = typed.Zone(change.Zone)
	}
	if typed.None(change.QuietHours) && change.QuietHours != "" {
		q.From, q.To = 0, 0
	} else if change.QuietHours != "" {
		q.From, q.To, hoursErr = typed.QuietHours(change.QuietHours)
	}
	if typed.None(change.QuietDays) && change.QuietDays != "" {
		q.Days = nil
	} else if change.QuietDays != "" {
		q.Days, daysErr = typed.Days(change.QuietDays)
	}
	return q, cmp.Or(zoneErr, hoursErr, daysErr)
}

// Describe words the settings, the GMs aside.
func (s Setup) Describe() chat.Markup {
	deadline := "none"
	if s.Deadline != 0 {
		deadline = clock.Words(s.Deadline.Duration())
	}
	quiet := s.Quiet.String()
	if quiet == (clock.Quiet{}).String() && s.Quiet.Zone != "" {
		return chat.Format("Deadline for new scenes: %s. Time zone: %s. Quiet: %s.", deadline, s.Quiet.Zone, quiet)
	}
	return chat.Format("Deadline for new scenes: %s. Quiet: %s.", deadline, quiet)
}
