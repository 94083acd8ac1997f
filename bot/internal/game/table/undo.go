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
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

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
	// NewEpoch says that the change ended a lobby or a round.
	NewEpoch bool `json:"turned,omitempty"`
	// Host and Paused are as they were, for a change that opened or ended a scene.
	Host   chat.UserID `json:"host,omitempty"`
	Paused bool        `json:"paused,omitempty"`
	// Marked are those whom it marked away or back, in their player's stead.
	Marked []sheet.ID `json:"marked,omitempty"`
	// Revised and Scored are what it did to the campaign.
	Revised []campaign.Revision `json:"revised,omitempty"`
	Scored  *campaign.Score     `json:"scored,omitempty"`
}

// Phrase names what the step takes back.
func (s *Step) Phrase() words.Phrase {
	if s.Says.IsZero() {
		return words.Text(s.What)
	}
	return s.Says
}

// Step returns what would undo the action, given the table as it was before.
// It is nil if the action changed nothing that undo restores.
func (a GM) Step(before *Open) (*Step, error) {
	was, err := json.Marshal(&before.Game)
	if err != nil {
		return nil, err
	}
	revised := a.Campaign().Revisions()
	if newRound := a.Scene != nil && before.Scene != nil && a.Scene.Round != before.Scene.Round; !newRound && len(revised) == 0 {
		game := a.Game
		game.Cast = a.Cast.Onstage()
		if is, err := json.Marshal(&game); err != nil || bytes.Equal(was, is) {
			return nil, err
		}
	}
	step := &Step{Version: Version, Game: was, Says: journal.Summarise(a.Log.Events), NewEpoch: a.Epoch != before.Epoch, Marked: a.marked(before.Scene), Revised: revised, Scored: a.scored}
	if step.Says.IsZero() {
		return nil, nil
	}
	if step.Paused = before.Clock.Paused == PausedByGM && !a.Scene.Underway(); a.Host != before.Host {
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
func (a GM) marked(before *scene.Scene) (ids []sheet.ID) {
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

// CheckUndo refuses anyone but a GM, and a stack with no step on it.
func (v Visitor) CheckUndo(step *Step) error {
	if err := v.CheckGM("deed.undo"); err != nil || step != nil {
		return err
	}
	return refusal.Illegal.Say("undo.nothing")
}

// Undo steps back. Orders sealed since are kept, unless the round itself is
// taken back: that reopens the earlier one with no orders and a full clock.
// The dice are never rewound.
func (a GM) Undo(step *Step) error {
	if err := a.CheckUndo(step); err != nil {
		return err
	}
	undone := a.Game
	a.Game, a.Fray, a.Last = Game{}, Fray{}, LastOrder{}
	if err := errors.Join(json.Unmarshal(step.Game, &a.Game), a.checkKind()); err != nil {
		return fmt.Errorf("reading an undo step: %w", err)
	}
	elsewhere, err := a.Campaign().takeBack(step)
	if err != nil {
		return err
	}
	if len(a.GMs) == 0 && a.Game.holdsSecrets() && !undone.holdsSecrets() {
		return refusal.Forbidden.Say("undo.secrets")
	}
	more := words.Phrase{}
	if a.Host = cmp.Or(step.Host, a.Host); !a.Scene.Live() {
		a.Challenger = ""
	}
	stranded := a.stranded(&undone, step.Marked)
	if a.Scene.Live() {
		a.keepPresence(undone.Scene, step.Marked)
	}
	switch {
	case step.NewEpoch:
		// Silence goes with the deadline that counted it. A GM's pause stays.
		if a.Clock.Silences = max(0, a.Clock.Silences-1); a.Clock.Paused == PausedBySilence {
			a.Clock.Paused, a.Clock.Silences = "", silencesUntilPause-1
		}
		if step.Paused {
			a.Clock.Paused = PausedByGM
		}
		if a.newEpoch(); a.Scene.Underway() && a.Scene.HasOrders() {
			more = words.Say("undo.round_reopens", a.Scene.Round)
		}
	case a.Scene.Underway() && a.Scene.Deadline != undone.Scene.Deadline:
		a.Timer().resetDeadline()
	}
	sealed := a.Sealed
	if a.Orders().keepOrders(); !step.NewEpoch {
		if lost := undone.Cast.Where(func(c *sheet.Character) bool {
			return slices.Contains(sealed, c.ID) && !slices.Contains(a.Sealed, c.ID)
		}); len(lost) > 0 {
			more = words.Say("undo.discards", lost.Names())
		}
	}
	// Whatever is restored waits for a person, so that a GM can step back further.
	a.opened = true
	a.Log.Announce(journal.TypeUndo, words.Sentences(words.Say("undo.done", a.actor(), step), more, elsewhere))
	for _, who := range stranded {
		a.Orders().noteStandingOrderGone(who)
	}
	a.away = nil
	return nil
}

// stranded lists those who are away on one side of an undo, and whose standing
// order can't have lasted to the other.
func (a GM) stranded(undone *Game, marked []sheet.ID) []absentee {
	lasts := func(who absentee, in *Game) bool {
		seat := in.Scene.Seat(who.character)
		return in.Scene.Live() && seat != nil && in.Field().GivesOrders(seat) && in.Cast.Get(who.character).Owner == who.player && !slices.Contains(marked, who.character)
	}
	restored := slices.DeleteFunc(a.absentees(), func(who absentee) bool { return lasts(who, undone) })
	removed := slices.DeleteFunc(undone.absentees(), func(who absentee) bool { return lasts(who, &a.Game) })
	return append(restored, removed...)
}

// keepPresence carries over who is away, since what players said of themselves
// is not the GM's to undo. A miss goes with the deadline that counted it. An
// absence that would at once roll a save again, or end the scene, is left behind.
func (a GM) keepPresence(undone *scene.Scene, marked []sheet.ID) {
	decided := a.Scene.Underway() && a.Field().Decided()
	for _, seat := range a.Scene.Seats {
		if now := undone.Seat(seat.Character); now != nil && !slices.Contains(marked, seat.Character) {
			pending := decided || len(a.Scene.SavesOf(seat)) > 0
			seat.Away, seat.Until, seat.Misses = now.Away && (seat.Away || !pending), now.Until, min(seat.Misses, now.Misses)
		}
	}
}
