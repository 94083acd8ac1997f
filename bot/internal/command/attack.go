package command

import (
	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view"
)

func attackCommand() command {
	return command{
		name: "attack", about: "Attack from a vehicle, once a round", run: attack,
		options: []option{
			text("target", "Someone in another vehicle").required().suggesting(opponents),
			integer("spend", "Shooting points to add to your die"),
			text("weapon", "What with (usually a light firearm)").suggesting(fixed(table.WeaponNames()...)),
			character(controlledSeats()),
		},
		buttons: map[button.Verb]handler{button.Attack: attackPanel, button.Shoot: orByForm(shoot)},
	}
}

// target is whom the request aims at, by its option or its button.
func (c *call) target() table.Ref { return table.Ref{Name: c.text("target"), ID: c.id.Target} }

func attack(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error {
		return a.Attack(table.Attacking{Character: c.who(), Target: c.target(), Spend: c.number("spend"), Weapon: c.text("weapon")})
	})
}

// choose puts a menu's choice in the id that the call and attack panels are drawn from.
func (c *call) choose() {
	switch c.id.Word {
	case view.WhoMenu:
		c.id.Who = sheet.ID(c.chosenNumber())
	case view.TargetMenu:
		c.id.Target = sheet.ID(c.chosenNumber())
	case view.WeaponMenu:
		c.id.Item = c.chosenNumber()
	}
}

func attackPanel(c *call) (chat.Reply, error) {
	c.choose()
	return c.showInRound(func(s table.Seen) ([]chat.Message, error) {
		attackers, err := s.AbleNow(s.Field().CheckAttacker)
		if err != nil {
			return nil, err
		}
		return view.AttackPanel(s, attackers, c.id), nil
	})
}

func shoot(c *call) (chat.Reply, error) {
	weapons := table.WeaponNames()
	return c.act(c.inRound(func(a *table.Action) error {
		return a.Attack(table.Attacking{Character: c.who(), Target: c.target(), Spend: c.id.N, Weapon: weapons[min(c.id.Item, len(weapons)-1)]})
	}))
}
