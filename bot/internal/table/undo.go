package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// Step is one entry of the undo stack: the game before a public change.
type Step struct {
	Version int             `json:"version"`
	Game    json.RawMessage `json:"game"`
	// What completes "undo".
	What string `json:"what"`
	// Seqs are the log entries that the change made.
	Seqs []int64 `json:"seqs"`
	// Turned says that the change ended a lobby or a round.
	Turned bool `json:"turned,omitempty"`
	// Host and Paused are as they were, for a change that opened or ended a scene.
	Host   chat.UserID `json:"host,omitempty"`
	Paused bool        `json:"paused,omitempty"`
	// Marked are those whom it marked away or back, in their player's stead.
	Marked []sheet.ID `json:"marked,omitempty"`
}

// Step returns what would undo the action, given the table as it was before.
// It is nil if the action changed nothing that undo restores.
func (a *Action) Step(before *Open) (*Step, error) {
	was, wasErr := json.Marshal(&before.Game)
	is, isErr := json.Marshal(&a.Game)
	if err := errors.Join(wasErr, isErr); err != nil || bytes.Equal(was, is) {
		return nil, err
	}
	step := &Step{Version: Version, Game: was, What: summarise(a.Log.Events), Turned: a.Epoch != before.Epoch, Marked: a.marked(before.Scene)}
	if step.What == "" {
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

func (a *Action) marked(before *scene.Scene) (ids []sheet.ID) {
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

// summarise names what an action began with, and the reveal or ending that it
// led to. It is empty if only the clock has spoken, which undo leaves alone.
func summarise(events []journal.Event) string {
	var first, climax journal.Event
	for _, e := range events {
		switch t := e.Header().Type; {
		case t == journal.TypeAnchor || t == journal.TypeClock || climax != nil:
		case t == journal.TypeReveal || t == journal.TypeChase || t == journal.TypeResult:
			climax = e
		case first == nil:
			first = e
		}
	}
	var parts []string
	if note, ok := first.(*journal.Note); first != nil && (!ok || !note.Silent || climax == nil) {
		parts = append(parts, describe(first))
	}
	if climax != nil {
		parts = append(parts, describe(climax))
	}
	return strings.Join(parts, " and ")
}

func describe(event journal.Event) string {
	switch e := event.(type) {
	case *journal.Reveal:
		return fmt.Sprintf("the reveal of round %d", e.Round)
	case *journal.Round:
		return fmt.Sprintf("the opening of round %d", e.Round)
	case *journal.Result:
		return "the end of " + e.Scene
	case *journal.Call:
		return e.Caller + "'s call on " + e.Target
	case *journal.Save:
		return e.Target + "'s save"
	case *journal.Attack:
		return e.Name + "'s attack on " + e.Target
	case *journal.Push:
		return e.Name + "'s Push the Limit"
	case *journal.Test:
		return e.Name + "'s " + string(e.Ability) + " test"
	case *journal.Check:
		return e.Name + "'s check"
	case *journal.Note:
		words := strings.TrimLeftFunc(e.Text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return "“" + chat.Cut(strings.TrimSuffix(words, "."), sheet.MaxText) + "”"
	}
	return "the last change"
}

// CheckUndo refuses anyone but a GM, and a stack with no step on it.
func (v Visitor) CheckUndo(step *Step) error {
	if err := v.CheckGM("undo"); err != nil || step != nil {
		return err
	}
	return refusal.Illegal.Say("There is nothing left to undo. Undo reaches back through the last 20 public changes.")
}

// Undo steps back. Orders sealed since are kept, unless the round itself is
// taken back: that reopens the earlier one with no orders and a full clock.
// The dice are never rewound.
func (a *Action) Undo(step *Step) error {
	if err := a.CheckUndo(step); err != nil {
		return err
	}
	undone := a.Game
	a.Game = Game{}
	if err := json.Unmarshal(step.Game, &a.Game); err != nil {
		return fmt.Errorf("reading an undo step: %w", err)
	}
	if len(a.GMs) == 0 && a.holdsSecrets() && !undone.holdsSecrets() {
		return refusal.Forbidden.Say("That would bring back a GM's secrets, so it takes a lasting GM. Use `/gm claim` first.")
	}
	more := chat.Markup("")
	if a.Host = cmp.Or(step.Host, a.Host); !a.Scene.Live() {
		a.Challenger = ""
	}
	stranded := a.stranded(&undone, step.Marked)
	if a.Scene.Live() {
		a.keepPresence(undone.Scene, step.Marked)
	}
	switch {
	case step.Turned:
		// Silence goes with the deadline that counted it. A GM's pause stays.
		if a.Clock.Silences = max(0, a.Clock.Silences-1); a.Clock.Paused == PausedBySilence {
			a.Clock.Paused, a.Clock.Silences = "", silencesUntilPause-1
		}
		if step.Paused {
			a.Clock.Paused = PausedByGM
		}
		if a.turnPage(); a.Scene.Underway() && a.Scene.Kind != scene.Combat {
			more = chat.Format(" Round %d is open again with no orders, so everyone seals anew.", a.Scene.Round)
		}
	case a.Scene.Underway() && a.Scene.Deadline != undone.Scene.Deadline:
		a.resetDeadline()
	}
	sealed := a.Sealed
	if a.keepOrders(); !step.Turned {
		if lost := undone.Cast.Where(func(c *sheet.Character) bool {
			return slices.Contains(sealed, c.ID) && !slices.Contains(a.Sealed, c.ID)
		}); len(lost) > 0 {
			more = chat.Format(" What was sealed since for %s is discarded unseen.", lost.Names())
		}
	}
	// Whatever is restored waits for a person, so that a GM can step back further.
	a.opened = true
	a.Log.Note(journal.TypeUndo, "↩️ %s undoes %s.%s", a.actor(), step.What, more)
	for _, who := range stranded {
		a.noteStandingOrderGone(who)
	}
	a.away = nil
	return nil
}

// stranded lists those who are away on one side of an undo, and whose standing
// order can't have lasted to the other.
func (a *Action) stranded(undone *Game, marked []sheet.ID) []absentee {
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
func (a *Action) keepPresence(undone *scene.Scene, marked []sheet.ID) {
	decided := a.Scene.Underway() && a.Field().Decided()
	for _, seat := range a.Scene.Seats {
		if now := undone.Seat(seat.Character); now != nil && !slices.Contains(marked, seat.Character) {
			pending := decided || len(a.Scene.SavesOf(seat)) > 0
			seat.Away, seat.Misses = now.Away && (seat.Away || !pending), min(seat.Misses, now.Misses)
		}
	}
}
