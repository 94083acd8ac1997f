package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Ruling is a GM's word on a save.
type Ruling string

// The rulings.
const (
	Pass Ruling = "pass"
	Fail Ruling = "fail"
	Veto Ruling = "veto"
)

// Rulable returns the saves that a GM can rule on: a named target's, or all.
// Those that wait for a ruling come first.
func (v Visitor) Rulable(target sheet.Ref) ([]*scene.Save, error) {
	if err := cmp.Or(v.CheckGM("deed.rule"), v.CheckUnderway()); err != nil {
		return nil, err
	}
	saves := slices.Clone(v.Scene.Saves)
	if target != (sheet.Ref{}) {
		seat, err := v.AnySeat(target)
		if err != nil {
			return nil, err
		}
		saves = v.Scene.SavesOf(seat)
	}
	if len(saves) == 0 {
		return nil, refusal.Illegal.Say("rule.none")
	}
	byWord := slices.DeleteFunc(slices.Clone(saves), func(s *scene.Save) bool { return s.Kind != journal.ByWord })
	return append(byWord, slices.DeleteFunc(saves, func(s *scene.Save) bool { return s.Kind == journal.ByWord })...), nil
}

// Rule passes, fails or vetoes a save: the one with that id or, for 0, the
// first that is Rulable, provided that they all have one target.
func (a Saves) Rule(target sheet.Ref, id int, ruling Ruling) error {
	saves, err := a.Rulable(target)
	if err := cmp.Or(err, a.checkRound()); err != nil {
		return err
	}
	save := saves[0]
	if id != 0 {
		save, err = a.SaveFor(sheet.Ref{}, id)
		if err != nil {
			return err
		}
	} else if slices.ContainsFunc(saves, func(s *scene.Save) bool { return s.Target != save.Target }) {
		return refusal.Ambiguous.Say("rule.whose")
	}
	switch ruling {
	case Veto:
		a.veto(save)
	case Pass, Fail:
		a.play().Rule(save, ruling == Pass)
	default:
		return refusal.Unknown.Say("rule.unknown")
	}
	return nil
}

// veto cancels a call, and pings the player whose double it was.
func (a Saves) veto(save *scene.Save) {
	if save.Forced() {
		a.Scene.Veto(save)
		a.Log.Note(journal.TypeVeto, "rule.withdrawn", a.actor(), a.Cast.Get(save.Target).Name)
		return
	}
	var caller words.Sayer = a.Scene.Pools[save.Pool].Pool
	var pings []chat.UserID
	for _, seat := range a.Scene.Veto(save) {
		if c := a.Cast.Get(seat.Character); !c.NPC && c.Name == save.Caller && seat.Attended() && c.Owner != a.User.ID {
			caller, pings = words.Person{ID: c.Owner, Name: words.Text(c.Name)}, []chat.UserID{c.Owner}
		}
	}
	a.Log.Note(journal.TypeVeto, "rule.veto", a.actor(), a.Cast.Get(save.Target).Name, caller).Pings = pings
}
