package view

import (
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/scene/driver"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view/lang"
	"github.com/jehu/jehu/bot/internal/words"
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
		p.menu(menu, "call.who_acts", false, seatChoices(s, actors, id.Who))
	}
	menu.Word = TargetMenu
	choices := seatChoices(s, targets, id.Target)
	for i, target := range targets {
		c := s.Cast.Get(target.Character)
		choices[i].note = words.Say("call.target_note", s.Field().Side(target), pool(c, fury.Health), target.SaveAbility(), pool(c, target.SaveAbility()))
	}
	p.menu(menu, "call.choose_target", false, choices)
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
func CallPanel(l *lang.Language, s table.Seen, callers []*scene.Seat, id button.ID) []chat.Message {
	p := page{lang: l}
	id, caller := p.actors(s, id.Do(button.Call), callers, s.Field().CallTargets)
	p.line("call.heading", s.Scene.PoolOf(caller).Pool, words.Say("count.doubles", s.Scene.Doubles(caller)))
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
		if kind := id; slices.Index(offered, terms) == n {
			kind.N = n
			kinds = append(kinds, toggle(scene.DescribeTerms(terms, target.SaveAbility()), terms == chosen, kind))
		}
	}
	if len(kinds) > 1 {
		p.buttons(kinds...)
	}
	var hazards []entry
	for _, hazard := range driver.Hazards() {
		hazards = append(hazards, choice(words.Say(hazard), l.Label(hazard), false))
	}
	ready := id.Do(button.Hazard)
	ready.Flag = true
	p.menu(ready, "call.pick_hazard", false, hazards[:min(len(hazards), chat.MaxChoices)])
	p.buttons(key("button.describe_hazard", chat.Red, id.Do(button.Portray)), key("button.just_call", chat.Grey, id.Do(button.Hazard)))
	p.line("call.ready",
		s.Cast.Get(target.Character).Name, scene.DescribeTerms(chosen, target.SaveAbility()), stakes(s, target, nil))
	return p.messages()
}

// HazardForm asks what a call's hazard is.
func HazardForm(l *lang.Language, id button.ID) chat.Form {
	return chat.Form{ID: id.String(), Title: l.Label("call.form_title"), Fields: []chat.Field{{Name: "hazard", Label: l.Label("call.form_label"), Paragraph: true, MaxLength: sheet.MaxText, Required: true}}}
}

// testSpends offers the spends of a test in which nothing is gained past certainty.
// A Difficulty of 0 is a secret one, and has no odds.
func (p *page) testSpends(c *sheet.Character, ability fury.Ability, difficulty int, id button.ID) {
	more := id
	if more.Flag = true; difficulty == 0 {
		p.spends(c.Spendable(ability), nil, id, more)
		p.line("panel.test", ability, c.Pool(ability), figure(0, journal.Withheld), penalties(&scene.Seat{}, c))
		return
	}
	difficulty += c.Penalty()
	p.spends(adrenaline.DefaultSpend(c.Spendable(ability), difficulty), func(spend int) int {
		return fury.Test{Spend: spend, Difficulty: difficulty}.Chance()
	}, id, more)
	p.line("panel.test", ability, c.Pool(ability), difficulty, penalties(&scene.Seat{}, c))
}

// AttackPanel makes an attack by taps: a target, then a spend.
func AttackPanel(l *lang.Language, s table.Seen, attackers []*scene.Seat, id button.ID) []chat.Message {
	p := page{lang: l}
	id, attacker := p.actors(s, id.Do(button.Attack), attackers, s.Scene.Others)
	c := s.Field().Who(attacker)
	p.line("attack.heading", c.Name)
	if s.Field().GivesOrders(attacker) {
		p.line("attack.penalty")
	}
	target := s.Scene.Seat(id.Target)
	if target == nil {
		p.line("attack.choose")
		return p.messages()
	}
	var weapons []entry
	for i, w := range fury.Weapons() {
		weapons = append(weapons, choice(words.Say("attack.weapon", words.Term("weapon", w.Name), words.Signed(w.Modifier)), strconv.Itoa(i), i == id.Item))
	}
	menu := id
	menu.Word = WeaponMenu
	p.menu(menu, "attack.weapon_menu", false, weapons)
	threshold := s.Field().HitThreshold(target)
	if s.Field().Who(target).Masked {
		threshold = 0
	}
	p.testSpends(c, scene.Wielded(fury.Weapons()[min(id.Item, len(weapons)-1)]).Ability, threshold, id.Do(button.Shoot))
	return p.messages()
}

// PushPanel offers Push the Limit in a combat.
func PushPanel(l *lang.Language, s table.Seen, seat *scene.Seat) []chat.Message {
	p := page{lang: l}
	p.line("attack.push_heading", s.Field().Who(seat).Name)
	id := inRound(s, button.Push)
	id.Who = seat.Character
	p.pushes(id)
	return p.messages()
}

// The Words of a save's buttons: answer all that are alike, or show just this one.
const (
	AllSaves = "all"
	OneSave  = "one"
)

// SavePanel answers a save by a test or by other dice, and unless alone, those alike with it.
func SavePanel(l *lang.Language, s table.Seen, save *scene.Save, alone bool) []chat.Message {
	p := page{lang: l}
	seat := s.Scene.Seat(save.Target)
	c := s.Field().Who(seat)
	id, saves, hardest := inRound(s, button.Answer), []*scene.Save{save}, 0
	if id.Item = save.ID; !alone && len(s.AlikeSaves(save)) > 1 {
		id.Word, saves = AllSaves, s.AlikeSaves(save)
	}
	p.line("save.heading", c.Name, stakes(s, seat, save))
	for i, save := range saves {
		if hardest = max(hardest, save.Difficulty); i < chat.MaxRows {
			p.line("save.called_by", save.Caller, hazard(chat.Cut(save.Hazard, sheet.MaxText/min(len(saves), chat.MaxRows))))
		}
	}
	if save.Kind == journal.ByDice {
		p.buttons(control{words.Say("button.roll_dice", words.Literal(save.DiceWords())), chat.Blue, id})
	} else {
		p.testSpends(c, seat.SaveAbility(), hardest, id)
	}
	var more []control
	if one := id.Do(button.Save); len(saves) > 1 {
		one.Word = OneSave
		p.line("save.all", len(saves))
		more = append(more, key("button.one_at_a_time", chat.Grey, one))
	}
	if own := s.Own[c.ID]; own.Order != nil && seat.Drives() && save.Kind == journal.ByTest {
		p.line("save.order_later", s.Field().OrderWords(*own.Order))
	}
	p.buttons(append(more, braceButton(s, seat)...)...)
	return p.messages()
}

func braceButton(s table.Seen, seat *scene.Seat) []control {
	id := inRound(s, button.Brace)
	if id.Who = seat.Character; s.MayBrace(seat) != nil {
		return nil
	}
	return []control{toggle(words.Say("button.brace"), s.Own[seat.Character].Brace != nil, id)}
}

// The Words of the brace panel's buttons.
const (
	BraceOn  = "on"
	BraceOff = "off"
)

// BracePanel offers to have a participant's saves rolled at once.
func BracePanel(l *lang.Language, s table.Seen, seat *scene.Seat) []chat.Message {
	p := page{lang: l}
	name, id := s.Field().Who(seat).Name, inRound(s, button.Brace)
	p.line("brace.question", name)
	var buttons []control
	for id.Who, id.Word = seat.Character, BraceOn; id.N < fury.StandardDifficulty; id.N++ {
		buttons = append(buttons, control{words.Say("button.up_to", id.N), chat.Blue, id})
	}
	id.N = sheet.MaxScore
	p.buttons(append(buttons, key("button.enough", chat.Blue, id))...)
	if most := s.Own[seat.Character].Brace; most != nil {
		id.N, id.Word = 0, BraceOff
		p.put(table.BraceWords(name, *most))
		p.buttons(key("button.unbrace", chat.Grey, id))
	}
	return p.messages()
}

// RulePanel lets a GM pass, fail or veto the first few open saves.
func RulePanel(l *lang.Language, s table.Seen, saves []*scene.Save) []chat.Message {
	p := page{lang: l}
	for i, save := range saves[:min(len(saves), chat.MaxRows)] {
		name := s.Cast.Get(save.Target).Name
		p.line("rule.entry", i+1, name, save.Caller, hazard(chat.Cut(save.Hazard, chat.MaxChoiceText)))
		rule := func(label words.Key, style chat.Style, ruling table.Ruling) control {
			id := inRound(s, button.Rule)
			id.Item, id.Word = save.ID, string(ruling)
			if len(saves) > 1 {
				return control{words.Sentences(words.Say(label), words.Number(i+1)), style, id}
			}
			return key(label, style, id)
		}
		p.buttons(rule("button.pass", chat.Green, table.Pass), rule("button.fail", chat.Red, table.Fail), rule("button.veto", chat.Grey, table.Veto))
	}
	if more := len(saves) - chat.MaxRows; more > 0 {
		p.line("rule.more", more)
	}
	p.line("rule.about_veto")
	return p.messages()
}
