package noir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// The limits of a table's trackers.
const (
	MaxTrackers = 10
	maxTicks    = 20 // successes, or failures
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
func (t *Tracker) Words() words.Phrase {
	pips := func(have, of int) words.Phrase {
		have = min(have, of)
		return words.Say("tracker.pips", words.Literal(strings.Repeat("●", have)+strings.Repeat("○", of-have)), have, of)
	}
	return words.Say("tracker.state", t.Name, pips(t.Successes, t.Goal), pips(t.Failures, t.Limit))
}

// Vet refuses a tracker that is out of range or already over, and cleans its name.
func (t *Tracker) Vet() (err error) {
	t.Name, err = sheet.Name("what.tracker_name", t.Name)
	return cmp.Or(err, refusal.Range("what.goal", t.Goal, 1, maxTicks), refusal.Range("what.limit", t.Limit, 1, maxTicks),
		refusal.Range("what.successes", t.Successes, 0, t.Goal-1), refusal.Range("what.failures", t.Failures, 0, t.Limit-1))
}

// TrackerNames lists the open trackers.
func (b *Board) TrackerNames() []string {
	var names []string
	for _, t := range b.Trackers {
		names = append(names, t.Name)
	}
	return names
}

func (b *Board) tracker(name string) *Tracker {
	if at := sheet.Index(b.TrackerNames(), name); at >= 0 {
		return b.Trackers[at]
	}
	return nil
}

// FindTracker returns the open tracker that someone typed.
func (b *Board) FindTracker(text string) (*Tracker, error) {
	if len(b.Trackers) == 0 {
		return nil, refusal.Unknown.Say("tracker.none")
	}
	at, err := typed.Match("noun.tracker", text, b.TrackerNames())
	if err != nil {
		return nil, err
	}
	return b.Trackers[at], nil
}

// TrackerFor returns the whole name of the tracker that someone typed for a roll, if
// they typed one. It refuses a roll that the table won't see, since trackers are public.
func (b *Board) TrackerFor(text string, to journal.Audience) (string, error) {
	if text == "" {
		return "", nil
	}
	if to != journal.ToTable {
		return "", refusal.Illegal.Say("check.private_tracker")
	}
	t, err := b.FindTracker(text)
	if err != nil {
		return "", err
	}
	return t.Name, nil
}

// OpenTracker starts a tracker: goal successes before limit failures, 3 unless given.
func (p Play) OpenTracker(name string, goal, limit *int) error {
	standard := new(hardcity.StandardTrack)
	t := &Tracker{Name: p.MentionsToNames(name), Goal: *cmp.Or(goal, standard), Limit: *cmp.Or(limit, standard)}
	switch err := t.Vet(); {
	case err != nil:
		return err
	case p.tracker(t.Name) != nil:
		return refusal.Illegal.Say("tracker.already", p.tracker(t.Name).Words())
	case len(p.Trackers) == MaxTrackers:
		return refusal.Limit.Say("tracker.full", MaxTrackers)
	}
	p.Trackers = append(p.Trackers, t)
	p.Log.Note(journal.TypeNoir, "tracker.opens", t.Words())
	return nil
}

// CloseTracker closes a tracker early. Where there is a GM, that is theirs to do.
func (p Play) CloseTracker(name string) error {
	t, err := p.FindTracker(name)
	if err != nil {
		return err
	}
	p.closeTracker(t)
	p.Log.Note(journal.TypeNoir, "tracker.closes", p.Actor(), t.Name)
	return p.CheckGMIfAny("deed.close_tracker")
}

func (b *Board) closeTracker(t *Tracker) {
	b.Trackers = slices.DeleteFunc(b.Trackers, func(other *Tracker) bool { return other == t })
}

// CountTest adds one success or one failure to the tracker with that whole name, if one is named.
func (p Play) CountTest(name string, passed bool) {
	outcome := hardcity.Failure
	if passed {
		outcome = hardcity.Success
	}
	p.countOutcome(name, outcome, 0)
}

// countOutcome counts a roll toward the tracker with that whole name, if one is named.
// A tracker that has ended since the roll was asked for is no reason to refuse it.
func (p Play) countOutcome(name string, outcome hardcity.Outcome, boons int) {
	if name == "" {
		return
	}
	t := p.tracker(name)
	if t == nil {
		p.Log.Note(journal.TypeNoir, "tracker.already_over")
		return
	}
	now := hardcity.Tracker{Goal: t.Goal, Limit: t.Limit, Successes: t.Successes, Failures: t.Failures}.Record(outcome, boons)
	t.Successes, t.Failures = now.Successes, now.Failures
	if now.Won() || now.Lost() {
		p.closeTracker(t)
	}
	p.Log.Announce(journal.TypeNoir, words.Sentences(words.Say("tracker.progress", t.Words()), words.If(now.Won(), "tracker.won"), words.If(now.Lost() && !now.Won(), "tracker.lost")))
}

// Tick adds a success or a failure to a tracker by hand.
func (p Play) Tick(name string, success bool) error {
	t, err := p.FindTracker(name)
	if err := cmp.Or(p.CheckGMIfAny("deed.tick"), err); err != nil {
		return err
	}
	p.CountTest(t.Name, success)
	return nil
}
