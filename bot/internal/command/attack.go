package command

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

func attackCommand() command {
	return command{
		name: "attack", run: attack,
		options: []option{
			text("target").required().suggesting(opponents),
			integer("spend"),
			text("weapon").suggesting(orTyped(weapons)),
			character(controlledSeats()), integer("damage"), text("ability").suggesting(abilities()),
		},
		buttons: map[button.Verb]handler{button.Attack: attackPanel, button.Shoot: orByForm(shoot)},
	}
}

func weapons(r *request, _ table.Seen) []chat.Choice {
	return named(r.terms("weapon", table.WeaponNames())...)
}

func attack(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error {
		return a.Mayhem().Attack(table.Attacking{Character: r.who(), Target: r.target(), Spend: r.number("spend"), Weapon: r.text("weapon"),
			Damage: r.optional("damage"), Ability: r.text("ability")})
	})
}

// chosenOnPanel is what the call, attack or push panel has had chosen, this press included.
func chosenOnPanel(r *request) button.ID {
	id := r.id
	switch id.Word {
	case view.WhoMenu:
		id.Who = sheet.ID(r.chosenNumber())
	case view.TargetMenu:
		id.Target = sheet.ID(r.chosenNumber())
	case view.WeaponMenu:
		id.Item = r.chosenNumber()
	}
	return id
}

func attackPanel(r *request) (chat.Reply, error) {
	return r.showInRound(func(s table.Seen) ([]chat.Message, error) {
		attackers, err := s.AbleNow(s.Field().CheckAttacker)
		if err != nil {
			return nil, err
		}
		return view.AttackPanel(r.lang, s, attackers, chosenOnPanel(r)), nil
	})
}

func shoot(r *request, points int) (chat.Reply, error) {
	names := table.WeaponNames()
	return r.act(r.inRound(func(a *table.Action) error {
		return a.Mayhem().Attack(table.Attacking{Character: r.who(), Target: r.target(), Spend: points, Weapon: names[min(r.id.Item, len(names)-1)]})
	}))
}
