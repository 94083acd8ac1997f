package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/words"
	"github.com/jehu/jehu/rules/fury"
)

// Hazard is saves that a GM forces, as typed.
type Hazard struct {
	// Who lists participants or factions, or is "all".
	Who, Text string
	scene.Demand
	Stakes scene.Stakes
}

// Hazard makes people save, with no double and whether or not adrenaline is on.
func (a GM) Hazard(h Hazard) error {
	if err := cmp.Or(a.CheckGM("deed.hazard"), a.checkRound()); err != nil {
		return err
	}
	if h.Stakes == "" && a.Scene.Stakes != scene.CrashStakes {
		h.Stakes = scene.SetbackStakes
	}
	h.Stakes = cmp.Or(h.Stakes, scene.CrashStakes)
	text, textErr := a.Prose("what.hazard", h.Text)
	terms, termsErr := a.Scene.TermsFor(h.Demand, true)
	targets, err := a.endangered(h.Who)
	if err := cmp.Or(textErr, termsErr, err); err != nil {
		return err
	}
	for _, target := range targets {
		if err := a.play().Force(a.actor(), target, text, terms, h.Stakes); err != nil {
			return err
		}
	}
	return nil
}

// endangered reads whom a hazard is for. For a faction or for all, that is the drivers,
// and a faction's boarders.
func (a GM) endangered(who string) (targets []*scene.Seat, _ error) {
	field := a.Field()
	names := field.Names(a.Scene.Seats)
	sides := append(field.SideNames(), string(scene.Players), string(scene.NPCs))
	for _, item := range typed.ListAmong(a.Unmention(who), slices.Concat(names, sides)) {
		word := typed.Fold(item)
		meant := a.Scene.Where(func(s *scene.Seat) bool {
			kind := map[bool]scene.Side{false: scene.Players, true: scene.NPCs}[field.Who(s).NPC]
			return (s.Racing() || (s.Running() && !everyone(item) && field.Side(s) != field.Side(field.Seat(s.With)))) && (everyone(item) || word == s.Type || word == typed.Fold(string(field.Side(s))) || word == typed.Fold(string(kind)))
		})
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

// Restyle takes over a seated NPC, or lets it drive itself.
func (a GM) Restyle(ref sheet.Ref, text string) error {
	if err := cmp.Or(a.CheckGM("deed.act_for_npc"), a.CheckLive()); err != nil {
		return err
	}
	seat, seatErr := a.AnySeat(ref)
	style, err := scene.ReadStyle(text)
	if err := cmp.Or(seatErr, err); err != nil {
		return err
	}
	switch c := a.Cast.Get(seat.Character); {
	case !c.NPC:
		return refusal.Illegal.Say("style.player", c.Name)
	case style == seat.Style:
		return refusal.Illegal.Say("style.same", c.Name)
	case style == "":
		a.Log.Note(journal.TypeGM, "style.taken", a.actor(), c.Name)
	default:
		a.Log.Announce(journal.TypeGM, words.Sentences(words.Say("style.given", a.actor(), c.Name, words.Term("style", text)),
			words.If(!seat.Auto() && slices.Contains(a.Sealed, c.ID), "undo.discards", []string{c.Name})))
	}
	a.Log.Events[len(a.Log.Events)-1].(*journal.Note).Silent = !a.Scene.Underway()
	seat.Style = style
	seat.Return()
	delete(a.table.secrets.Orders, seat.Character)
	return nil
}

// Refresh fills the pools and Moxie of every player's character who is alive and
// in no running scene. Except lists abilities or characters to leave as they are.
func (a GM) Refresh(except string) error {
	if err := a.CheckGM("deed.refresh_all"); err != nil {
		return err
	}
	cast := a.Cast.Where(func(c *sheet.Character) bool { return !c.NPC })
	spared, kept, err := a.exceptions(except, cast)
	if err != nil {
		return err
	}
	var refreshed, passed []string
	for _, c := range cast {
		old := c.Clone()
		switch {
		case slices.Contains(spared, c):
		case a.running(c) || a.elsewhere(c) != "" || c.Harm() == fury.Dead:
			passed = append(passed, c.Name)
		default:
			if c.RefreshAll(); !slices.Contains(kept, moxie) {
				c.RefreshMoxie()
			}
			for _, ability := range kept {
				c.SetPool(ability, old.Pool(ability))
			}
			if !sheet.Alike(old, c) {
				refreshed = append(refreshed, c.Name)
			}
		}
	}
	left := words.If(len(passed) > 0, "refresh.passed", passed)
	if len(refreshed) == 0 {
		return refusal.Illegal.Saying(words.Sentences(words.Say("refresh.nobody"), left))
	}
	a.Log.Announce(journal.TypePool, words.Sentences(words.Say("lobby.refreshed", a.actor(), refreshed), words.If(len(kept) > 0, "refresh.except", kept)))
	if !left.IsZero() {
		a.Told = append(a.Told, left)
	}
	return nil
}

// moxie stands among abilities, for Refresh.
const moxie fury.Ability = "Moxie"

func (a GM) exceptions(text string, cast sheet.Cast) (spared sheet.Cast, kept []fury.Ability, _ error) {
	for _, item := range typed.ListAmong(a.Unmention(text), cast.Names()) {
		for _, name := range a.several(item) {
			ability, abilityErr := typed.Ability(name)
			c, err := cast.Match("noun.character", name)
			switch {
			case cast.Named(name) == nil && typed.Fold(name) == typed.Fold(string(moxie)):
				kept = append(kept, moxie)
			case cast.Named(name) == nil && abilityErr == nil:
				kept = append(kept, ability)
			case err != nil:
				return nil, nil, refusal.Unknown.Say("refresh.unknown", name)
			default:
				spared = append(spared, c)
			}
		}
	}
	return spared, kept, nil
}
