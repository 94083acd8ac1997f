package soak

import (
	"fmt"
	"slices"
	"strings"
)

// mostFindings keeps the report of a badly broken bot readable.
const mostFindings = 20

// Report is what a soak counted.
type Report struct {
	Tables, Kills int
	// Of the orders Sent, those neither Acknowledged nor Refused were cut off by a kill or a fault.
	Sent, Acknowledged, Refused int
	Reveals                     int
	Played                      Played
	CutShort                    CutShort
	// Lost are the orders that were acknowledged, never withdrawn, and are not in
	// their round's reveal, the calls, saves, undos, posts and turns that were
	// never shown, and the entries that the notebook dropped.
	Lost int
	// Repeated are second posts of a reveal, a call, a save, an undo, a post or a turn.
	Repeated int
	// Leaks are sightings of an order anywhere but its owner's private messages and
	// its round's reveal, or of a hidden NPC's secrets anywhere but its GM's. The
	// bot's log is searched too.
	Leaks int
	// Splits are disagreements of a table with its campaign after any kill, and
	// the campaigns and upgrades that a kill left half done.
	Splits int
	// Findings describe the first few of the lost, the repeated and the leaks.
	Findings []string
	// Violations are the rules of Discord that the bot broke.
	Violations []string
}

// Played counts what the channels show to have been played.
type Played struct {
	// Races, Chases and Hidden count reveals: of any race, of a chase, and of a race with a hidden NPC.
	Races, Chases, Hidden int
	// CombatSaves and ChaseSaves count adrenaline saves.
	CombatSaves, ChaseSaves int
	// Deadlines are the rounds that a timer ended, and Outlasted those that a kill fell in.
	Deadlines, Outlasted int
	// Replays are the rounds that were revealed again after an undo.
	Replays int
	// Pages are entries of the notebook.
	Posts, Turns, Pages int
}

// CutShort counts the large steps that a kill left unanswered, and the upgrades that one left unfinished.
type CutShort struct{ Links, Forgettings, Ends, Imports, Upgrades int }

func (c *CutShort) add(more CutShort) {
	c.Links += more.Links
	c.Forgettings += more.Forgettings
	c.Ends += more.Ends
	c.Imports += more.Imports
}

type figure struct {
	name string
	n    int
}

func (p Played) kinds() []figure {
	return []figure{
		{"Race rounds", p.Races}, {"With a hidden NPC", p.Hidden}, {"Undone and replayed", p.Replays}, {"Ended by a deadline", p.Deadlines},
		{"Chase rounds", p.Chases}, {"Saves in chases", p.ChaseSaves}, {"Saves in combats", p.CombatSaves},
		{"Posts", p.Posts}, {"Turns", p.Turns}, {"Notebook entries", p.Pages},
	}
}

func (p Played) missing() error {
	for _, kind := range p.kinds() {
		if kind.n == 0 {
			return fmt.Errorf("the soak tested too little: %q is 0", kind.name)
		}
	}
	return nil
}

// count adds n, if it is positive, to one of the report's counts of broken promises.
func (r *Report) count(broken *int, n int, format string, args ...any) {
	if n <= 0 {
		return
	}
	*broken += n
	if len(r.Findings) < mostFindings {
		r.Findings = append(r.Findings, fmt.Sprintf(format, args...))
	}
}

// Clean reports whether every promise was kept.
func (r Report) Clean() bool { return r.Lost+r.Repeated+r.Leaks+r.Splits+len(r.Violations) == 0 }

// String is three Markdown tables, and then whatever went wrong.
func (r Report) String() string {
	lines := []string{
		markdown([]figure{
			{"Tables", r.Tables}, {"SIGKILLs", r.Kills}, {"Orders sent", r.Sent}, {"Acknowledged", r.Acknowledged}, {"Refused", r.Refused}, {"Reveals", r.Reveals},
			{"Lost orders", r.Lost}, {"Repeated reveals", r.Repeated}, {"Leaks", r.Leaks}, {"Splits", r.Splits},
		}),
		markdown(append(r.Played.kinds(), figure{"Deadlines that outlasted a kill", r.Played.Outlasted})),
		markdown([]figure{
			{"Links cut short", r.CutShort.Links}, {"Forgettings", r.CutShort.Forgettings}, {"Ends", r.CutShort.Ends},
			{"Imports", r.CutShort.Imports}, {"Upgrades", r.CutShort.Upgrades},
		}),
	}
	return strings.Join(slices.Concat(lines, r.Findings, r.Violations), "\n")
}

func markdown(figures []figure) string {
	var names, numbers strings.Builder
	for _, f := range figures {
		fmt.Fprintf(&names, "| %s ", f.name)
		fmt.Fprintf(&numbers, "| %d ", f.n)
	}
	return fmt.Sprintf("%s|\n%s|\n%s|\n", &names, strings.Repeat("|---", len(figures)), &numbers)
}
