package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// Hazard is saves that a GM forces, as typed.
type Hazard struct {
	// Who lists participants or factions, or is "all".
	Who, Text string
	scene.Demand
	Stakes scene.Stakes
}

// Hazard makes people save, with no double and whether or not adrenaline is on.
func (a Rulings) Hazard(h Hazard) error {
	if err := cmp.Or(a.CheckGM("deed.hazard"), a.checkRound()); err != nil {
		return err
	}
	usual := scene.SetbackStakes
	if a.Scene.Stakes == scene.CrashStakes {
		usual = scene.CrashStakes
	}
	text, textErr := a.Prose("what.hazard", h.Text)
	terms, termsErr := a.Scene.TermsFor(h.Demand, true)
	targets, err := a.endangered(h.Who)
	if err := cmp.Or(textErr, termsErr, err); err != nil {
		return err
	}
	for _, target := range targets {
		if err := a.play().Force(a.actor(), target, text, terms, cmp.Or(h.Stakes, usual)); err != nil {
			return err
		}
	}
	return nil
}

// endangered reads whom a hazard is for.
func (a Rulings) endangered(who string) (targets []*scene.Seat, _ error) {
	field := a.Field()
	names := field.Names(a.Scene.Seats)
	sides := append(field.SideNames(), string(scene.Players), string(scene.NPCs))
	for _, item := range typed.ListAmong(a.MentionsToNames(who), slices.Concat(names, sides)) {
		meant := a.Scene.Where(func(s *scene.Seat) bool { return inGroup(field, s, item) })
		if len(meant) == 0 || sheet.Index(names, item) >= 0 {
			meant = nil
			for _, name := range a.several(item) {
				seat, err := a.AnySeat(sheet.Ref{Name: name})
				if err != nil {
					return nil, err
				}
				meant = append(meant, seat)
			}
		}
		targets = append(targets, slices.DeleteFunc(meant, func(s *scene.Seat) bool { return slices.Contains(targets, s) })...)
	}
	if len(targets) == 0 {
		return nil, refusal.Unreadable.Say("hazard.whom")
	}
	return targets, nil
}

// inGroup reports whether a hazard for all, a side or a type of NPC falls on a
// participant. Passengers share their driver's fate, unless they are of another side.
func inGroup(field scene.Field, seat *scene.Seat, group string) bool {
	switch {
	case meansEveryone(group):
		return seat.Racing()
	case !seat.Running(), !seat.Drives() && field.Side(seat) == field.Side(field.Seat(seat.With)):
		return false
	}
	stock := scene.Players
	if field.Who(seat).NPC {
		stock = scene.NPCs
	}
	return typed.Fold(group) == seat.Type || sheet.Index([]string{string(field.Side(seat)), string(stock)}, group) >= 0
}
