package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// Away stops rounds waiting for a participant. A driver then spends standing
// or, if that is nil, drives steady.
func (a *Action) Away(ref Ref, standing *int) error {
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
		return refusal.Illegal.Say("%s drives itself, so no round waits for it.", c.Name)
	}
	own := a.runs(a.User.ID, c)
	if seat.Away && !own {
		return refusal.Illegal.Say("%s is already away.", c.Name)
	}
	seat.Away = true
	if e := a.table.secrets.Orders[c.ID]; e != nil {
		e.Standing = nil
	}
	plan := chat.Markup("")
	switch {
	case standing != nil:
		e, err := a.ownEnvelope(seat)
		if err := cmp.Or(err, refusal.Range("A standing spend", *standing, 0, sheet.MaxScore)); err != nil {
			return err
		}
		e.Standing = standing
		plan = chat.Format(" They spend **%d** each round, or what is left. Nobody else can see that before a reveal.", *standing)
	case !own:
		a.Log.Note(journal.TypeGM, "🛠️ %s marks **%s** away.", a.actor(), c.Name)
	case a.Field().GivesOrders(seat):
		plan = " They drive `steady` meanwhile. Add `spend:` to leave a standing order instead."
	}
	if slices.Contains(a.Sealed, c.ID) {
		plan += " This round's sealed order still stands."
	}
	a.tell("**%s** is away, so rounds won't wait for them.%s Come back with `/scene back`, or with any order.", c.Name, plan)
	return nil
}

// Back has rounds wait for a participant again.
func (a *Action) Back(ref Ref) error {
	seat, err := a.Seat(ref, func(s *scene.Seat) error {
		if !s.Absent() {
			return refusal.Illegal.Say("%s isn't away.", a.Cast.Get(s.Character).Name)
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
		a.Log.Note(journal.TypeGM, "🛠️ %s marks **%s** as back.", a.actor(), c.Name)
	}
	a.tell("**%s** is back, and rounds wait for them again.", c.Name)
	return nil
}
