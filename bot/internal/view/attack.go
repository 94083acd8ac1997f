package view

import (
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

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
	p.menu(menu, "attack.weapon_menu", weapons)
	threshold := s.Field().HitThreshold(target)
	if s.Field().Who(target).Masked {
		threshold = 0
	}
	p.testSpends(c, scene.Wielded(fury.Weapons()[min(id.Item, len(weapons)-1)]).Ability, threshold, id.Do(button.Shoot))
	return p.messages()
}

// PushPanel offers Push the Limit in a combat.
func PushPanel(l *lang.Language, s table.Seen, pushers []*scene.Seat, who sheet.ID) []chat.Message {
	p := page{lang: l}
	seat := namedOrFirst(s, who, pushers)
	p.line("attack.push_heading", s.Field().Who(seat).Name)
	id := inRoundAs(s, button.Push, seat.Character)
	p.whoActs(s, id, pushers)
	p.pushes(id)
	return p.messages()
}
