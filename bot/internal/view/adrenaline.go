package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// The menus of the call, attack and push panels.
const (
	WhoMenu    = "who"
	TargetMenu = "target"
	WeaponMenu = "weapon"
)

// Demands are the kinds of save that the call panel offers. A button's N is an
// index into them, so they can only be added to.
func Demands() []scene.Demand {
	return []scene.Demand{{}, {Save: string(journal.ByTest)}, {Danger: new(1)}, {Danger: new(2)}}
}

// actors adds the menus for who acts and at whom, and returns the id with both filled in.
// A lone target needs no choosing.
func (p *page) actors(s table.Seen, id button.ID, actors []*scene.Seat, reach func(*scene.Seat) []*scene.Seat) (button.ID, *scene.Seat) {
	actor := namedOrFirst(s, id.Who, actors)
	targets := foesFirst(s.Field(), actor, reach(actor))
	id.Who, id.Word = actor.Character, ""
	switch {
	case len(targets) == 1:
		id.Target = targets[0].Character
	case !slices.Contains(targets, s.Scene.Seat(id.Target)):
		id.Target = 0
	}
	p.whoActs(s, id, actors)
	menu := id
	menu.Word = TargetMenu
	choices := seatChoices(s, targets, id.Target)
	for i, target := range targets {
		c := s.Cast.Get(target.Character)
		choices[i].note = words.Say("call.target_note", s.Field().Side(target), pool(c, fury.Health), s.Scene.SaveAbility(target), pool(c, s.Scene.SaveAbility(target)))
		if !s.Scene.Traits().Vehicles {
			choices[i].note = words.Say("on_foot.target_note", s.Field().Side(target), pool(c, fury.Health))
		}
	}
	p.menu(menu, "call.choose_target", choices)
	return id, actor
}

func namedOrFirst(s table.Seen, who sheet.ID, actors []*scene.Seat) *scene.Seat {
	return actors[max(0, slices.Index(actors, s.Scene.Seat(who)))]
}

// whoActs adds a menu of actors, if there is a choice.
func (p *page) whoActs(s table.Seen, id button.ID, actors []*scene.Seat) {
	id.Word = WhoMenu
	if len(actors) > 1 {
		p.menu(id, "call.who_acts", seatChoices(s, actors, id.Who))
	}
}

// foesFirst puts those on the actor's own side at the end of a menu.
func foesFirst(f scene.Field, actor *scene.Seat, targets []*scene.Seat) []*scene.Seat {
	var foes, friends []*scene.Seat
	for _, target := range targets {
		if f.Side(target) == f.Side(actor) {
			friends = append(friends, target)
		} else {
			foes = append(foes, target)
		}
	}
	return append(foes, friends...)
}

// CallPanel spends a double by taps: a target, then a hazard.
func CallPanel(l *lang.Language, s table.Seen, callers []*scene.Seat, id button.ID) []chat.Message {
	p := page{lang: l}
	id, caller := p.actors(s, id.Do(button.Call), callers, s.Field().CallTargets)
	p.line("call.heading", s.Scene.PoolOf(caller).Pool, doubles(s.Scene.Doubles(caller)))
	target := s.Scene.Seat(id.Target)
	if target == nil {
		p.line("call.explain")
		return p.messages()
	}
	var kinds []control
	var offered []journal.Terms
	for _, demand := range Demands() {
		terms, _ := s.Scene.TermsFor(demand, false) // each of them is open to any caller
		offered = append(offered, s.Field().TermsAgainst(target, terms))
	}
	chosen := offered[min(id.N, len(offered)-1)]
	for n, terms := range offered {
		if slices.Index(offered, terms) == n { // Two demands can come to the same terms.
			kind := id
			kind.N = n
			kinds = append(kinds, toggle(scene.DescribeTerms(terms, s.Scene.SaveAbility(target)), terms == chosen, kind))
		}
	}
	if len(kinds) > 1 {
		p.buttons(kinds...)
	}
	hazards := weaknessChoices(s, target.Character)
	for _, hazard := range scene.StockHazards() {
		hazards = append(hazards, choice(words.Say(hazard), l.Label(hazard), false))
	}
	ready := id.Do(button.Hazard)
	ready.Flag = true
	p.menu(ready, "call.pick_hazard", hazards[:min(len(hazards), chat.MaxChoices)])
	p.buttons(labelled("button.describe_hazard", chat.Red, id.Do(button.Portray)), labelled("button.just_call", chat.Grey, id.Do(button.Hazard)))
	p.line("call.ready",
		s.Cast.Get(target.Character).Name, scene.DescribeTerms(chosen, s.Scene.SaveAbility(target)), stakes(s, target, nil))
	return p.messages()
}

// HazardForm asks what a call's hazard is.
func HazardForm(l *lang.Language, id button.ID) chat.Form {
	f := newForm(l, id, "call.form_title")
	hazard := f.text("hazard", "call.form_label")
	hazard.Required, hazard.Paragraph = true, true
	return f.Form
}
