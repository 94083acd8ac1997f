package view

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/scene/driver"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/fury"
)

// The menus of the call and attack panels.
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

// actors adds the menus for who acts and at whom, and settles the id's choices.
// A lone target needs no choosing.
func (p *page) actors(s table.Seen, id button.ID, actors []*scene.Seat, reach func(*scene.Seat) []*scene.Seat) (button.ID, *scene.Seat) {
	actor := actors[max(0, slices.Index(actors, s.Scene.Seat(id.Who)))]
	targets := foesFirst(s.Field(), actor, reach(actor))
	id.Who, id.Word = actor.Character, ""
	switch {
	case len(targets) == 1:
		id.Target = targets[0].Character
	case !slices.Contains(targets, s.Scene.Seat(id.Target)):
		id.Target = 0
	}
	menu := id
	if menu.Word = WhoMenu; len(actors) > 1 {
		p.menu(menu, "Who acts", false, seatChoices(s, actors, id.Who))
	}
	menu.Word = TargetMenu
	choices := seatChoices(s, targets, id.Target)
	for i, target := range targets {
		c := s.Cast.Get(target.Character)
		choices[i].Note = fmt.Sprintf("%s · Health %s · %s %d", chat.Cut(s.Field().Side(target), 40), chat.Number(c.Pool(fury.Health)), target.SaveAbility(), c.Pool(target.SaveAbility()))
	}
	p.menu(menu, "Choose a target", false, choices)
	return id, actor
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
func CallPanel(s table.Seen, callers []*scene.Seat, id button.ID) []chat.Message {
	var p page
	id, caller := p.actors(s, id.Do(button.Call), callers, s.Field().CallTargets)
	p.line("### %s has %s", s.Scene.PoolOf(caller).Name, chat.Count(s.Scene.Doubles(caller), "double", "doubles"))
	target := s.Scene.Seat(id.Target)
	if target == nil {
		p.put("Each one forces a save. Choose who must make it.")
		return p.messages()
	}
	var kinds []chat.Button
	var offered []journal.Terms
	for _, demand := range Demands() {
		terms, _ := s.Scene.TermsFor(demand, false) // each of them is open to any caller
		offered = append(offered, s.Field().TermsAgainst(target, terms))
	}
	chosen := offered[min(id.N, len(offered)-1)]
	for n, terms := range offered {
		if kind := id; slices.Index(offered, terms) == n {
			kind.N = n
			kinds = append(kinds, toggle(string(scene.DescribeTerms(terms, target.SaveAbility())), terms == chosen, kind))
		}
	}
	if len(kinds) > 1 {
		p.buttons(kinds...)
	}
	var hazards []chat.Choice
	for _, hazard := range driver.Hazards() {
		hazards = append(hazards, choice(hazard, hazard, false))
	}
	ready := id.Do(button.Hazard)
	ready.Flag = true
	p.menu(ready, "Pick a hazard", false, hazards[:min(len(hazards), chat.MaxChoices)])
	p.buttons(key("Describe the hazard", chat.Red, id.Do(button.Portray)), key("Just call it", chat.Grey, id.Do(button.Hazard)))
	p.line("**%s** must save by %s, or %s. Pick a hazard, or describe your own, to make the call.",
		s.Cast.Get(target.Character).Name, scene.DescribeTerms(chosen, target.SaveAbility()), stakes(s, target))
	return p.messages()
}

// HazardForm asks what a call's hazard is.
func HazardForm(id button.ID) chat.Form {
	return chat.Form{ID: id.String(), Title: "Call a save", Fields: []chat.Field{{Name: "hazard", Label: "What happens to them?", Paragraph: true, MaxLength: sheet.MaxText, Required: true}}}
}

// testSpends offers the spends of a test in which nothing is gained past certainty.
func (p *page) testSpends(c *sheet.Character, ability fury.Ability, difficulty int, id button.ID) {
	difficulty += c.Penalty()
	more := id
	more.Flag = true
	p.spends(adrenaline.DefaultSpend(c.Spendable(ability), difficulty), func(spend int) int {
		return fury.Test{Spend: spend, Difficulty: difficulty}.Chance()
	}, id, more)
	p.line("%s pool **%d** · Difficulty **%d**%s. Tap a spend to roll, in the open.", ability, c.Pool(ability), difficulty, penalties(&scene.Seat{}, c))
}

// AttackPanel makes an attack by taps: a target, then a spend.
func AttackPanel(s table.Seen, attackers []*scene.Seat, id button.ID) []chat.Message {
	var p page
	id, attacker := p.actors(s, id.Do(button.Attack), attackers, s.Scene.Others)
	c := s.Field().Who(attacker)
	p.line("### %s attacks", c.Name)
	if s.Field().GivesOrders(attacker) {
		p.put("Attacking adds 1 to the Difficulty of this round's Driving roll, and rules out Push the Limit.")
	}
	target := s.Scene.Seat(id.Target)
	if target == nil {
		p.put("Choose a target, and then tap how much Shooting to spend.")
		return p.messages()
	}
	var weapons []chat.Choice
	for i, w := range fury.Weapons() {
		weapons = append(weapons, choice(fmt.Sprintf("%s (damage %s)", w.Name, chat.Signed(w.Modifier)), strconv.Itoa(i), i == id.Item))
	}
	menu := id
	menu.Word = WeaponMenu
	p.menu(menu, "Weapon", false, weapons)
	p.testSpends(c, fury.Shooting, s.Field().HitThreshold(target), id.Do(button.Shoot))
	return p.messages()
}

// PushPanel offers Push the Limit in a combat.
func PushPanel(s table.Seen, seat *scene.Seat) []chat.Message {
	var p page
	p.line("### %s, in place of an attack", s.Field().Who(seat).Name)
	id := inRound(s, button.Push)
	id.Who = seat.Character
	p.pushes(id)
	return p.messages()
}

// SavePanel answers a save by a test or by other dice.
func SavePanel(s table.Seen, save *scene.Save) []chat.Message {
	var p page
	seat := s.Scene.Seat(save.Target)
	c := s.Field().Who(seat)
	p.line("### %s must save, or %s", c.Name, stakes(s, seat))
	p.line("Called by %s%s", save.Caller, hazard(save.Hazard))
	id := inRound(s, button.Answer)
	id.Item = save.ID
	if save.Kind == journal.ByDice {
		p.buttons(key("Roll "+save.Throw.String(), chat.Blue, id))
		return p.messages()
	}
	p.testSpends(c, seat.SaveAbility(), save.Difficulty, id)
	if own := s.Own[c.ID]; own.Order != nil && seat.Drives() {
		p.line("-# Your sealed order (%s) is paid later, from what is left.", s.OrderWords(*own.Order))
	}
	return p.messages()
}

// RulePanel lets a GM pass, fail or veto the first few open saves.
func RulePanel(s table.Seen, saves []*scene.Save) []chat.Message {
	var p page
	for i, save := range saves[:min(len(saves), chat.MaxRows)] {
		name := s.Cast.Get(save.Target).Name
		p.line("`%d.` **%s**, called by %s%s", i+1, name, save.Caller, hazard(chat.Cut(save.Hazard, chat.MaxChoiceText)))
		rule := func(label string, style chat.Style, ruling table.Ruling) chat.Button {
			id := inRound(s, button.Rule)
			id.Item, id.Word = save.ID, string(ruling)
			if len(saves) > 1 {
				label += " " + strconv.Itoa(i+1)
			}
			return key(label, style, id)
		}
		p.buttons(rule("Pass", chat.Green, table.Pass), rule("Fail", chat.Red, table.Fail), rule("Veto", chat.Grey, table.Veto))
	}
	if more := len(saves) - chat.MaxRows; more > 0 {
		p.line("%s after these.", chat.Count(more, "more save comes", "more saves come"))
	}
	p.put("-# A veto cancels the call, and returns its double.")
	return p.messages()
}
