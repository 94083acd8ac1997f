package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/clock"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Settings keeps a table's settings and saved tracks.
type Settings struct {
	scope
	timer Timer
}

// Setup is what a table can pass on to the threads and posts beside it.
type Setup struct {
	GMs []chat.UserID `json:"gms,omitempty"`
	// Deadline is for new scenes that name none.
	Deadline scene.Span  `json:"deadline_seconds,omitempty"`
	Quiet    clock.Quiet `json:"quiet,omitzero"`
	Pace     scene.Pace  `json:"pace,omitempty"`
	// Language is that of its posts, where that is not the server's.
	Language string `json:"language,omitempty"`
}

// SetupChange changes those of a table's settings that it gives, as typed.
type SetupChange struct{ Deadline, Zone, QuietHours, QuietDays, Pace, Language string }

// ServerLanguage, as a setting, has a table follow its server again.
const ServerLanguage = "server"

// SetUp changes the table's settings. A running clock keeps its time left.
func (a Settings) SetUp(change SetupChange) (err error) {
	if err := a.CheckGM("deed.set_up"); err != nil || change == (SetupChange{}) {
		return err
	}
	due := a.Clock.Due
	a.timer.stopClock()
	if change.Deadline != "" {
		a.Deadline, err = scene.ReadDeadline(change.Deadline)
		if err != nil {
			return err
		}
	}
	a.Quiet, err = change.Quiet(a.Quiet)
	if err != nil {
		return err
	}
	a.Pace, a.Language = cmp.Or(scene.Pace(change.Pace), a.Pace), cmp.Or(change.Language, a.Language)
	if a.Language == ServerLanguage {
		a.Language = ""
	}
	a.Log.Note(journal.TypeTable, "setup.changed", a.actor(), a.Describe())
	a.timer.syncClock()
	if !a.Clock.Due.Equal(due) {
		a.Log.Note(journal.TypeClock, "clock.now_ends", a.Scene.Round, a.Clock.Due)
	}
	return nil
}

// NoteSaved announces that the table's setup has become its parent's default.
func (a Settings) NoteSaved() {
	a.Log.Note(journal.TypeTable, "setup.saved", a.actor())
}

// Quiet returns quiet times with the change made.
func (change SetupChange) Quiet(q clock.Quiet) (clock.Quiet, error) {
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
func (s Setup) Describe() words.Phrase {
	deadline := words.Say("quiet.none")
	if s.Deadline != 0 {
		deadline = words.Span(s.Deadline.Duration())
	}
	return words.Sentences(words.Say("setup.deadline", deadline),
		words.If(s.Quiet.Never() && s.Quiet.Zone != "", "setup.zone", s.Quiet.Zone), words.Say("setup.quiet", s.Quiet),
		words.If(s.Pace == scene.GMPace, "setup.gm_pace"), words.If(s.Language != "", "setup.language", words.Term("language", s.Language)))
}
