package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/hardcity"
)

const (
	maxTrackers = 10
	maxTrack    = 20 // successes, or failures
)

// Tracker follows an extended check, a foot chase or an interrogation.
type Tracker struct {
	Name      string `json:"name"`
	Goal      int    `json:"goal"`
	Limit     int    `json:"limit"`
	Successes int    `json:"successes"`
	Failures  int    `json:"failures"`
}

// Words shows how the tracker stands.
func (t *Tracker) Words() chat.Markup {
	pips := func(have, of int) chat.Markup {
		have = min(have, of)
		return chat.Format("%s %d of %d", chat.Markup(strings.Repeat("●", have)+strings.Repeat("○", of-have)), have, of)
	}
	return chat.Format("**%s**: successes %s · failures %s", t.Name, pips(t.Successes, t.Goal), pips(t.Failures, t.Limit))
}

func (t *Tracker) vet() (err error) {
	t.Name, err = sheet.Name("A tracker's name", t.Name)
	return cmp.Or(err, refusal.Range("The successes needed", t.Goal, 1, maxTrack), refusal.Range("The failures allowed", t.Limit, 1, maxTrack),
		refusal.Range("The successes so far", t.Successes, 0, t.Goal-1), refusal.Range("The failures so far", t.Failures, 0, t.Limit-1))
}

// TrackerNames lists the open trackers.
func (g *Game) TrackerNames() []string {
	var names []string
	for _, t := range g.Trackers {
		names = append(names, t.Name)
	}
	return names
}

func (g *Game) tracker(name string) *Tracker {
	if at := sheet.Index(g.TrackerNames(), name); at >= 0 {
		return g.Trackers[at]
	}
	return nil
}

// FindTracker returns the open tracker that someone typed.
func (g *Game) FindTracker(text string) (*Tracker, error) {
	if len(g.Trackers) == 0 {
		return nil, refusal.Unknown.Say("No tracker is open here. Start one with `/noir tracker`.")
	}
	at, err := typed.Match("tracker", text, g.TrackerNames())
	if err != nil {
		return nil, err
	}
	return g.Trackers[at], nil
}

// Track starts a tracker: goal successes before limit failures, 3 unless given.
func (a *Action) Track(name string, goal, limit *int) error {
	standard := new(hardcity.StandardTrack)
	t := &Tracker{Name: a.Unmention(name), Goal: *cmp.Or(goal, standard), Limit: *cmp.Or(limit, standard)}
	switch err := t.vet(); {
	case err != nil:
		return err
	case a.tracker(t.Name) != nil:
		return refusal.Illegal.Say("That tracker is already open. %s", a.tracker(t.Name).Words())
	case len(a.Trackers) == maxTrackers:
		return refusal.Limit.Say("A table has at most %d trackers open. Close one with `remove:True`.", maxTrackers)
	}
	a.Trackers = append(a.Trackers, t)
	a.Log.Note(journal.TypeNoir, "📋 %s. Name it as the `tracker` of `/check` or `/gm ask`.", t.Words())
	return nil
}

// Untrack closes a tracker early. Where there is a GM, that is theirs to do.
func (a *Action) Untrack(name string) error {
	t, err := a.FindTracker(name)
	if err != nil {
		return err
	}
	a.closeTracker(t)
	a.Log.Note(journal.TypeNoir, "📋 %s closes the tracker **%s**.", a.actor(), t.Name)
	return a.checkGMIfAny("close a tracker")
}

// checkGMIfAny lets anyone through at a table that has no GM.
func (v Visitor) checkGMIfAny(what chat.Markup) error {
	if v.unclaimed() {
		return nil
	}
	return v.CheckGM(what)
}

func (g *Game) closeTracker(t *Tracker) {
	g.Trackers = slices.DeleteFunc(g.Trackers, func(other *Tracker) bool { return other == t })
}

func (a *Action) record(t *Tracker, check *journal.Check) {
	now := hardcity.Tracker{Goal: t.Goal, Limit: t.Limit, Successes: t.Successes, Failures: t.Failures}.Record(check.Outcome, check.Boons)
	t.Successes, t.Failures = now.Successes, now.Failures
	end := chat.Markup("")
	switch {
	case now.Won():
		end = " **It is won.**"
	case now.Lost():
		end = " **It is lost.**"
	}
	if end != "" {
		a.closeTracker(t)
	}
	a.Log.Note(journal.TypeNoir, "📋 %s.%s", t.Words(), end)
}
