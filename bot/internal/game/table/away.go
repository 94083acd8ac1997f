package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Away stops rounds waiting for a participant. A driver then spends standing
// or, if that is nil, drives steady. Unless span is 0, they are back after that long.
func (a Orders) Away(ref sheet.Ref, standing *int, span time.Duration) error {
	fit := a.Running
	if standing != nil {
		fit = a.MayOrder
	}
	seat, err := a.Seat(ref, fit)
	if err != nil {
		return err
	}
	c := a.Cast.Get(seat.Character)
	if seat.Auto() {
		return errSelfActing(a.Scene, c)
	}
	own := a.runs(a.User.ID, c)
	if seat.Away && !own {
		return refusal.Illegal.Say("away.already", c.Name)
	}
	seat.Away, seat.Until = true, time.Time{}
	if span > 0 {
		seat.Until = a.Log.Now.Add(span).UTC()
	}
	a.dropStandingOrder(c)
	var plan words.Phrase
	switch {
	case standing != nil:
		e, err := a.ownEnvelope(seat)
		if err := cmp.Or(err, refusal.Range("what.standing", *standing, 0, sheet.MaxScore)); err != nil {
			return err
		}
		e.Standing = standing
		plan = words.Say("away.standing", *standing)
	case !own:
		a.Log.Note(journal.TypeGM, "away.marks", a.actor(), c.Name)
	case a.Field().GivesOrders(seat):
		plan = words.Say("away.steady")
	}
	a.Told = append(a.Told, words.Sentences(words.Say("away.begins", c.Name), plan,
		words.If(slices.Contains(a.Sealed, c.ID), "away.sealed_stands"), words.If(span > 0, "away.until", seat.Until), words.Say("away.how_to_return")))
	return nil
}

// dropStandingOrder ends a character's standing order. Another GM who had left it
// is told in private, since nobody else may know that there was one.
func (a Orders) dropStandingOrder(c *sheet.Character) {
	e := a.envelopes[c.ID]
	if e == nil || e.Standing == nil {
		return
	}
	e.Standing = nil
	if e.By != a.User.ID {
		a.Warnings = append(a.Warnings, Warning{To: e.By, Says: words.Say("away.standing_gone", a.persons([]chat.UserID{e.By}), c.Name)})
	}
}

// Back has rounds wait for a participant again.
func (a Orders) Back(ref sheet.Ref) error {
	seat, err := a.Seat(ref, func(s *scene.Seat) error {
		if !s.Absent() {
			return refusal.Illegal.Say("away.not_away", a.Cast.Get(s.Character).Name)
		}
		return nil
	})
	if err != nil {
		return err
	}
	seat.Return()
	if a.Scene.Underway() && seat.Running() {
		idle := a.Scene.Idle
		a.attend(seat)
		a.Scene.Idle = idle
	}
	c := a.Cast.Get(seat.Character)
	if !a.runs(a.User.ID, c) {
		a.Log.Note(journal.TypeGM, "away.marks_back", a.actor(), c.Name)
	}
	a.tell("away.back", c.Name)
	return nil
}

// absentee is a driver who is away, and so may have a standing order.
type absentee struct {
	character sheet.ID
	name      string
	player    chat.UserID // empty for an NPC
}

func (o *Open) absentees() (away []absentee) {
	if !o.Scene.Live() {
		return nil
	}
	for _, seat := range o.Scene.Seats {
		if c := o.Cast.Get(seat.Character); seat.Away && o.Field().GivesOrders(seat) {
			away = append(away, absentee{c.ID, c.Name, c.Owner})
		}
	}
	return away
}

// reportStandingOrders tells those who were away that someone else has ended
// any standing order of theirs. Whether they had one is a secret, so it goes by
// what everyone can see. A crash or an ending speaks for itself.
func (a Orders) reportStandingOrders() {
	for _, was := range *a.away {
		seat := a.Scene.Seat(was.character)
		if seat == nil || !a.Scene.Live() || !seat.Running() {
			continue
		}
		ended := !seat.Away || !seat.Drives() || a.Cast.Get(was.character).Owner != was.player
		if ended && !a.speaksFor(was) {
			a.noteStandingOrderGone(was)
		}
	}
}

// speaksFor reports whether the actor is the one who could have left a standing order.
func (a Orders) speaksFor(who absentee) bool {
	return who.player == a.User.ID || (who.player == "" && len(a.ActingGMs()) == 1 && a.IsGM())
}

func (a Orders) noteStandingOrderGone(who absentee) {
	told := []chat.UserID{who.player}
	if who.player == "" {
		told = a.ActingGMs()
	}
	a.Log.Note(journal.TypeClock, "away.standing_gone", a.persons(told), who.name).Pings = told
}

// forgetAbsences is for an action that has itself told the absent of their standing orders.
func (a Orders) forgetAbsences() { *a.away = nil }
