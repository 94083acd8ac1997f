package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Undoer records an action so that it can be taken back, and takes one back.
type Undoer struct {
	scope
	round Round
	turns Turns
	owing Owing
	// before is the table as the action found it, and scored what it added to the standings.
	before *Open
	scored *campaign.Score
}

// Step is one entry of the undo stack: the game before a public change.
type Step struct {
	Version int             `json:"version"`
	Game    json.RawMessage `json:"game"`
	// Says names the change, as in "Undo the reveal of round 2". A step from the
	// first release has plain text in What instead.
	Says words.Phrase `json:"says,omitzero"`
	What string       `json:"what,omitempty"`
	// Behind is what GMs read in place of Says, where that leaves out a secret.
	Behind words.Phrase `json:"behind,omitzero"`
	// Seqs are the log entries that the change made.
	Seqs []int64 `json:"seqs"`
	// Unlogged tells a step that made no entry from any other.
	Unlogged int64 `json:"unlogged,omitempty"`
	// NewEpoch says that the change ended a lobby or a round.
	NewEpoch bool `json:"turned,omitempty"`
	// Host and Paused are as they were, for a change that opened or ended a scene.
	Host   chat.UserID `json:"host,omitempty"`
	Paused bool        `json:"paused,omitempty"`
	// Marked are those whom it marked away or back, in their player's stead.
	Marked []sheet.ID `json:"marked,omitempty"`
	// Revised and Scored are what it did to the campaign.
	Revised []sheet.Revision `json:"revised,omitempty"`
	Scored  *campaign.Score  `json:"scored,omitempty"`
	Noted
}

// Phrase names what the step takes back.
func (s *Step) Phrase() words.Phrase {
	if s.Says.IsZero() {
		return words.Text(s.What)
	}
	return s.Says
}

// Key tells the step from the table's others.
func (s *Step) Key() int64 {
	if len(s.Seqs) == 0 {
		return s.Unlogged
	}
	return s.Seqs[0]
}

// HoldsFormerName reports whether the step has a sheet of the campaign's that once had one of some names.
func (s *Step) HoldsFormerName(names []string) bool {
	had := func(c *sheet.Character) bool {
		return c != nil && slices.ContainsFunc(c.Formerly, func(name string) bool { return slices.Contains(names, name) })
	}
	return slices.ContainsFunc(s.Revised, func(r sheet.Revision) bool { return had(r.Before) || had(r.After) })
}

// Step follows Finish, and returns what would undo the action. It is nil if the
// action changed nothing that undo restores.
func (a Undoer) Step() (*Step, error) {
	before := a.before
	was, wasErr := json.Marshal(&before.Game)
	is, isErr := json.Marshal(&a.Game)
	revised, noted := a.revisionsSince(before), a.Noted()
	if err := errors.Join(wasErr, isErr); err != nil || (bytes.Equal(was, is) && len(revised) == 0 && noted.none()) {
		return nil, err
	}
	step := &Step{
		Version: Version, Game: was, Says: journal.Summarise(a.Log.Events), NewEpoch: a.Epoch != before.Epoch,
		Marked: a.marked(before.Scene), Revised: revised, Scored: a.scored, Noted: noted,
	}
	if !a.Unlogged.IsZero() {
		step.Says, step.Behind = words.Say("undoes.secret"), words.Say("undoes.note", words.Excerpt(a.Unlogged, sheet.MaxText))
		step.Unlogged = int64(notebook.IDFrom("step", a.Channel, a.round.when.stamp))
	}
	if step.Says.IsZero() {
		return nil, nil
	}
	step.Paused = before.Clock.Paused == PausedByGM && !a.Scene.Underway()
	if a.Host != before.Host {
		step.Host = before.Host
	}
	for _, e := range a.Log.Events {
		if e.Header().Type != journal.TypeAnchor {
			step.Seqs = append(step.Seqs, e.Header().Seq)
		}
	}
	return step, nil
}

// marked lists those whom the action marked away or back in their player's stead.
func (a Undoer) marked(before *scene.Scene) (ids []sheet.ID) {
	if a.User.ID == "" || !a.Scene.Live() {
		return nil
	}
	for _, seat := range a.Scene.Seats {
		if was := before.Seat(seat.Character); was != nil && was.Absent() != seat.Absent() && !a.runs(a.User.ID, a.Cast.Get(seat.Character)) {
			ids = append(ids, seat.Character)
		}
	}
	return ids
}

// CheckUndo refuses anyone but a GM, a stack with no step on it, and a step whose
// undoing would do harm at another table.
func (v Visitor) CheckUndo(step *Step) error {
	switch err := v.CheckGM("deed.undo"); {
	case err != nil:
		return err
	case step == nil:
		return refusal.Illegal.Say("undo.nothing")
	case v.campaign == nil:
		return nil
	case step.Scored != nil && step.Scored.Season != v.campaign.Season():
		return refusal.Illegal.Say("undo.closed_season", v.campaign.Seasons[step.Scored.Season].Name)
	}
	for _, revision := range step.Revised {
		if err := v.checkHarmless(revision); err != nil {
			return err
		}
	}
	return nil
}

// checkHarmless refuses to take back the making or the handing over of a character
// who has since sat down at another table.
func (v Visitor) checkHarmless(r sheet.Revision) error {
	c := v.members().Get(r.ID())
	if c == nil || r.After == nil {
		return nil
	}
	there := v.campaign.Elsewhere(c.ID, v.Channel, campaign.InLobby, campaign.Running, campaign.Out)
	switch {
	case r.Before == nil && there != "":
		return SeatedError{refusal.Illegal.Say("undo.would_delete", c.Name, v.tableWords(there)), there}
	case r.Before == nil && v.campaign.Races(c.ID) > 0 && v.Scene.Seat(c.ID) == nil:
		return refusal.Illegal.Say("undo.has_results", c.Name)
	case r.Before != nil && there != "" && r.Before.Owner != r.After.Owner && c.Owner == r.After.Owner:
		return SeatedError{refusal.Illegal.Say("undo.would_hand_over", c.Name, v.tableWords(there)), there}
	}
	return nil
}

// Undo steps back. Orders sealed since are kept, unless the round itself is
// taken back: that reopens the earlier one with no orders and a full clock.
// The dice are never rewound.
func (a Undoer) Undo(step *Step) error {
	if err := a.CheckUndo(step); err != nil {
		return err
	}
	undone := a.before
	a.Game, a.Feed, a.Last = Game{}, Feed{}, LastOrder{}
	if err := errors.Join(json.Unmarshal(step.Game, &a.Game), a.checkKind()); err != nil {
		return fmt.Errorf("reading an undo step: %w", err)
	}
	elsewhere, err := a.takeBack(step)
	if err != nil {
		return err
	}
	if err := a.takeBackNoted(step.Noted); err != nil {
		return err
	}
	if len(*a.lastingGMs()) == 0 && a.Game.hasGMSecrets() && !undone.Game.hasGMSecrets() {
		return refusal.Forbidden.Say("undo.secrets")
	}
	a.Host = cmp.Or(step.Host, a.Host)
	if !a.Scene.Live() {
		a.Challenger = ""
	}
	a.keepSpeakersMet(undone, step)
	a.findCast()
	a.turns.keepAnswers(undone.Turn, step)
	a.owing.keepSettled(undone.Consequences, step)
	more := words.Phrase{}
	stranded := a.stranded(undone, step.Marked)
	if a.Scene.Live() {
		a.keepPresence(undone.Scene, step.Marked)
	}
	switch {
	case step.NewEpoch:
		// Silence goes with the deadline that counted it. A GM's pause stays.
		a.Clock.Silences = max(0, a.Clock.Silences-1)
		if a.Clock.Paused == PausedBySilence {
			a.Clock.Paused, a.Clock.Silences = "", silencesUntilPause-1
		}
		if step.Paused {
			a.Clock.Paused = PausedByGM
		}
		a.round.newEpoch()
		if a.Scene.Underway() && a.Scene.HasOrders() {
			more = words.Say("undo.round_reopens", a.Scene.Round)
		}
	case a.Scene.Underway() && a.Scene.Deadline != undone.Scene.Deadline:
		a.round.timer.resetDeadline()
	}
	a.round.orders.keepOrders()
	lost := undone.Cast.Where(func(c *sheet.Character) bool {
		return slices.Contains(undone.Sealed, c.ID) && !slices.Contains(a.Sealed, c.ID)
	})
	if more.IsZero() && len(lost) > 0 {
		more = words.Say("undo.discards", lost.Names())
	}
	// Whatever is restored waits for a person, so that a GM can step back further.
	a.round.when.opened = true
	a.Log.Announce(journal.TypeUndo, words.Sentences(words.Say("undo.done", a.actor(), step.publicPhrase(undone.Cast)), more, elsewhere))
	for _, who := range stranded {
		a.round.orders.noteStandingOrderGone(who)
	}
	a.round.orders.forgetAbsences()
	return nil
}

// takeBack undoes the campaign's side of a step whose game is restored, and says
// whose doings at other tables stand.
func (a Undoer) takeBack(step *Step) (words.Phrase, error) {
	c := a.campaign
	if c == nil {
		return words.Phrase{}, nil
	}
	var changedSince []string
	for _, revision := range step.Revised {
		changed, err := c.TakeBack(revision)
		if err != nil {
			return words.Phrase{}, err
		}
		member := c.Cast.Get(revision.ID())
		if member != nil {
			a.Locals = a.Locals.Without(member.ID) // It may have been made for one scene, and then given away.
		}
		switch {
		case !changed:
		case member == nil:
			a.tell("undo.elsewhere", []string{revision.After.Name})
		case member.Hidden: // That a hidden sheet has changed is a secret too.
			a.tell("undo.elsewhere", []string{member.Name})
		default:
			changedSince = append(changedSince, member.Name)
		}
	}
	if len(step.Seqs) > 0 {
		c.Unmark(a.Channel, step.Seqs[0])
	}
	if step.Scored != nil {
		c.Count(*step.Scored, -1)
	}
	if a.Scene != nil && slices.ContainsFunc(a.Scene.Seats, func(s *scene.Seat) bool { return a.needs(s) && a.everyone().Get(s.Character) == nil }) {
		return words.Phrase{}, refusal.Illegal.Say("undo.racer_deleted", a.Scene.Name)
	}
	a.dropAbsent()
	return words.Sentences(words.If(step.Scored != nil, "undo.unscored"), words.If(len(changedSince) > 0, "undo.elsewhere", changedSince)), nil
}

// stranded lists those who are away on one side of an undo, and whose standing
// order can't have lasted to the other.
func (a Undoer) stranded(undone *Open, marked []sheet.ID) []absentee {
	lasts := func(who absentee, in *Open) bool {
		seat := in.Scene.Seat(who.character)
		return in.Scene.Live() && seat != nil && in.Field().GivesOrders(seat) && in.Cast.Get(who.character).Owner == who.player && !slices.Contains(marked, who.character)
	}
	restored := slices.DeleteFunc(a.absentees(), func(who absentee) bool { return lasts(who, undone) })
	removed := slices.DeleteFunc(undone.absentees(), func(who absentee) bool { return lasts(who, a.Open) })
	return append(restored, removed...)
}

// keepPresence carries over who is away, since what players said of themselves
// is not the GM's to undo. A miss goes with the deadline that counted it. An
// absence that would at once roll a save again, or end the scene, is left behind.
func (a Undoer) keepPresence(undone *scene.Scene, marked []sheet.ID) {
	decided := a.Scene.Underway() && a.Field().Decided()
	for _, seat := range a.Scene.Seats {
		if now := undone.Seat(seat.Character); now != nil && !slices.Contains(marked, seat.Character) {
			pending := decided || len(a.Scene.SavesOf(seat)) > 0
			seat.Away, seat.Until, seat.Misses = now.Away && (seat.Away || !pending), now.Until, min(seat.Misses, now.Misses)
		}
	}
}
