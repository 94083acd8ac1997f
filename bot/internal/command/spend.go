package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/race"
)

func orderOptions() []option {
	mine := seatsWhere(func(s table.Seen, seat *scene.Seat) bool { return s.MayOrder(seat) == nil })
	return []option{character(mine), text("table", "Which table, if not this one").suggesting(playingTables)}
}

func spendCommand() command {
	return command{
		name: "spend", about: "Seal your order for this round, in secret", inDM: true, run: spend,
		options: append([]option{
			integer("points", "Driving points to add to your die").required(),
			boolean("raise", "Raise the Difficulty by 1, for everyone"),
			text("move", "One move as well").oneOf("swerve", "ram", "dash"),
			text("target", "Whom to Ram").suggesting(opponents),
			text("narration", "How it looks, shown at the reveal"),
		}, orderOptions()...),
		buttons: map[button.Verb]handler{
			button.Order: orderPanel, button.Toggle: orderPanel, button.Aim: orderPanel,
			button.Seal: sealByTap, button.More: sealByForm, button.Narrate: narrate, button.Pick: pick,
		},
	}
}

func pushCommand() command {
	return command{
		name: "push", about: "Push the Limit, when your Driving pool is empty", inDM: true, run: push,
		options: append([]option{integer("difficulty", "2 to 6. Meet it on a bare die to refresh twice that, or crash").required()}, orderOptions()...),
		buttons: map[button.Verb]handler{button.Push: pushByTap},
	}
}

func spend(c *call) (chat.Reply, error) {
	return c.direct(referee.HeldOrder{
		Order: scene.Order{Spend: c.number("points"), Raise: c.flag("raise"), Move: race.Move(c.text("move"))},
		Aim:   c.text("target"), Narration: c.text("narration"),
	}, anOrder)
}

func push(c *call) (chat.Reply, error) {
	return c.direct(referee.HeldOrder{Order: scene.Order{Move: race.Push, Push: c.number("difficulty")}}, anOrder)
}

// seal seals an order at the call's table, and acknowledges it privately. From
// the panel, someone with more racers to order is shown the next.
func (c *call) seal(s table.Sealing) (chat.Reply, error) {
	var (
		id    sheet.ID
		own   table.Own
		epoch chat.Snowflake
	)
	return c.actAndShow(c.inRound(func(a *table.Action) (err error) {
		epoch = a.Epoch
		id, own, err = a.Seal(s)
		return err
	}), func(seen table.Seen) []chat.Message {
		if s.KeepNarration && seen.Epoch == epoch {
			if racers, err := seen.Able(seen.MayOrder); err == nil {
				if next := view.NextRacer(seen, racers); !slices.Contains(seen.Sealed, next.Character) {
					return view.OrderPanel(seen, racers, next, scene.Order{}, c.far())
				}
				return view.OrderPanel(seen, racers, seen.Scene.Seat(id), *own.Order, c.far())
			}
		}
		return view.Receipt(seen, id, own, epoch, c.far())
	})
}

// draft is the toggles that a panel's button carries.
func (c *call) draft() scene.Order {
	return scene.Order{Raise: c.id.Flag, Move: race.Move(c.id.Word), Target: c.id.Target}
}

func orderPanel(c *call) (chat.Reply, error) {
	switch c.id.Verb {
	case button.Order:
		c.id.Who = sheet.ID(c.chosenNumber())
	case button.Aim:
		c.id.Target = sheet.ID(c.chosenNumber())
	}
	return c.showInRound(c.renderOrderPanel)
}

func (c *call) renderOrderPanel(s table.Seen) ([]chat.Message, error) {
	racers, err := s.AbleNow(s.MayOrder)
	if err != nil {
		return nil, err
	}
	seat := view.NextRacer(s, racers)
	if c.id.Who != 0 {
		if seat, err = s.Seat(c.who(), s.MayOrder); err != nil {
			return nil, err
		}
	}
	draft := c.draft()
	if sealed := s.Own[seat.Character].Order; sealed != nil && (c.id.Verb == button.Order || c.id.Verb == "") {
		draft = *sealed
	}
	return view.OrderPanel(s, racers, seat, draft, c.far()), nil
}

func sealByTap(c *call) (chat.Reply, error) {
	order := c.draft()
	if order.Spend = c.id.N; order.Move == race.Push {
		order.Spend, order.Push = 0, c.id.N
	}
	return c.seal(table.Sealing{Character: c.who(), Order: order, KeepNarration: true})
}

// byForm runs a spend's handler with the number from a form, which it opens first.
func byForm(c *call, spend handler) (chat.Reply, error) {
	if c.Kind != chat.Submit {
		return chat.Reply{Kind: chat.ShowForm, Form: view.SpendForm(c.id)}, nil
	}
	if err := c.readNumbers("points"); err != nil {
		return chat.Reply{}, err
	}
	if !c.has("points") {
		return chat.Reply{}, refusal.Unreadable.Say("Type how many points to spend, such as `10`.")
	}
	c.id.N = c.number("points")
	return spend(c)
}

// orByForm is for a spend's button that has Flag set to ask for the number.
func orByForm(spend handler) handler {
	return func(c *call) (chat.Reply, error) {
		if c.id.Flag {
			return byForm(c, spend)
		}
		return spend(c)
	}
}

func sealByForm(c *call) (chat.Reply, error) { return byForm(c, sealByTap) }

func narrate(c *call) (chat.Reply, error) {
	if c.Kind != chat.Submit {
		return c.ask(func(s table.Seen) (chat.Form, error) {
			return view.NarrationForm(c.id, s.Own[c.id.Who].Narration), c.checkEpoch(s.Open)
		})
	}
	outcome, err := c.commit(c.visit(), c.inRound(func(a *table.Action) error { return a.Narrate(c.who(), c.text("narration")) }))
	if err != nil {
		return chat.Reply{}, err
	}
	panel, err := c.renderOrderPanel(outcome.Seen)
	if err != nil {
		return chat.Reply{}, err
	}
	return update(panel), nil
}

func pushByTap(c *call) (chat.Reply, error) {
	if c.id.N != 0 {
		return c.act(c.inRound(func(a *table.Action) error { return a.PushOpenly(c.who(), c.id.N) }))
	}
	return c.showInRound(func(s table.Seen) ([]chat.Message, error) {
		able, err := s.AbleNow(s.Field().CheckPusher)
		if err != nil {
			return nil, err
		}
		return view.PushPanel(s, able[0]), nil
	})
}
