package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/race"
)

func orderOptions() []option {
	mine := seatsWhere(func(s table.Seen, seat *scene.Seat) bool { return s.MayOrder(seat) == nil })
	return []option{character(mine), text("table").suggesting(playingTables)}
}

func spendCommand() command {
	return command{
		name: "spend", inDM: true, run: spend,
		options: append([]option{
			integer("points").required(),
			boolean("raise"),
			text("move").oneOf("swerve", "ram", "dash"),
			text("target").suggesting(opponents),
			text("narration"),
		}, orderOptions()...),
		buttons: map[button.Verb]handler{
			button.Order:   orderPanel,
			button.Toggle:  retick,
			button.Aim:     retick,
			button.Seal:    byTap(sealSpend),
			button.More:    byForm(sealSpend),
			button.Narrate: narrate,
			button.Pick:    pick,
		},
	}
}

func pushCommand() command {
	return command{
		name: "push", inDM: true, run: push,
		options: append([]option{integer("difficulty").required()}, orderOptions()...),
		buttons: map[button.Verb]handler{button.Push: pushByTap},
	}
}

func spend(r *request) (chat.Reply, error) {
	return r.direct(referee.HeldOrder{
		Order: scene.Order{Spend: r.number("points"), Raise: r.flag("raise"), Move: race.Move(r.text("move"))},
		Aim:   r.text("target"), Narration: r.text("narration"),
	}, anOrder)
}

func push(r *request) (chat.Reply, error) {
	return r.direct(referee.HeldOrder{Order: scene.Order{Move: race.Push, Push: r.number("difficulty")}}, anOrder)
}

// seal seals an order at the request's table, and acknowledges it privately. From
// the panel, someone with more racers to order is shown the next.
func seal(r *request, s table.Sealing) (chat.Reply, error) {
	var (
		id    sheet.ID
		own   table.Own
		epoch chat.Snowflake
	)
	return r.actAndShow(r.inRound(func(a *table.Action) (err error) {
		epoch = a.Epoch
		id, own, err = a.Orders().Seal(s)
		return err
	}), func(_ *lang.Language, seen table.Seen) []chat.Message {
		racers, none := seen.Able(seen.MayOrder)
		fromPanel := r.id.Verb == button.Seal || r.id.Verb == button.More
		if !fromPanel || seen.Epoch != epoch || none != nil {
			return view.Receipt(r.lang, seen, id, own, epoch, r.far())
		}
		next := view.NextRacer(seen, racers)
		if slices.Contains(seen.Sealed, next.Character) {
			return view.OrderPanel(r.lang, seen, racers, seen.Scene.Seat(id), *own.Order, r.far())
		}
		// A panel of many racers doesn't show the order just sealed, and must still outdate the last.
		panel := view.OrderPanel(r.lang, seen, racers, next, scene.Order{}, r.far())
		panel[0].Claims = append(panel[0].Claims, view.OrderClaim(r.lang, seen, id, own, epoch))
		return panel
	})
}

// draft is the toggles that a panel's button carries.
func draft(id button.ID) scene.Order {
	return scene.Order{Raise: id.Flag, Move: race.Move(id.Word), Target: id.Target}
}

func orderPanel(r *request) (chat.Reply, error) {
	return r.showInRound(func(s table.Seen) ([]chat.Message, error) { return drawOrderPanel(r, s, r.id) })
}

// drawOrderPanel draws the panel for the racer and the toggles that a button carries.
func drawOrderPanel(r *request, s table.Seen, id button.ID) ([]chat.Message, error) {
	switch id.Verb {
	case button.Order:
		id.Who = cmp.Or(sheet.ID(r.chosenNumber()), id.Who)
	case button.Aim:
		id.Target = sheet.ID(r.chosenNumber())
	}
	racers, err := s.AbleNow(s.MayOrder)
	if err != nil {
		return nil, err
	}
	seat := view.NextRacer(s, racers)
	if id.Who != 0 {
		seat, err = s.Seat(sheet.Ref{ID: id.Who}, s.MayOrder)
		if err != nil {
			return nil, err
		}
	}
	toggles := draft(id)
	if sealed := s.Own[seat.Character].Order; sealed != nil && id.Verb == button.Order {
		toggles = *sealed
	}
	return view.OrderPanel(r.lang, s, racers, seat, toggles, r.far()), nil
}

// retick changes the panel's ticks and, once there is a sealed order, that too. If
// its spend doesn't allow for them, the panel says that they are not sealed.
func retick(r *request) (chat.Reply, error) {
	ticks := draft(r.id)
	if r.id.Verb == button.Aim {
		ticks.Target = sheet.ID(r.chosenNumber())
	}
	legal := func(road scene.Road, seat *scene.Seat) scene.Order { return view.LegalDraft(road, seat, ticks) }
	return changeOrder(r, func(a *table.Action) error { return a.Orders().Retick(r.who(), legal) })
}

// changeOrder commits a change from the order panel, and draws the panel again.
func changeOrder(r *request, do func(*table.Action) error) (chat.Reply, error) {
	outcome, err := r.commit(r.visit(), r.inRound(do))
	if err != nil {
		return chat.Reply{}, err
	}
	panel, err := drawOrderPanel(r, outcome.Seen, r.id)
	if err != nil {
		return chat.Reply{}, err
	}
	return update(panel), nil
}

func sealSpend(r *request, points int) (chat.Reply, error) {
	order := draft(r.id)
	order.Spend = points
	if order.Move == race.Push {
		order.Spend, order.Push = 0, points
	}
	reply, err := seal(r, table.Sealing{Character: r.who(), Order: order})
	if refusal.As(err) == nil {
		return reply, err
	}
	// A second click on the spend that ended the round.
	clicked := table.LastOrder{Epoch: r.id.Epoch, Character: r.id.Who, Order: order}
	if s, failed := r.look(); failed == nil && s.Last == clicked && s.Cast.Get(r.id.Who) != nil {
		return update(view.Receipt(r.lang, s, r.id.Who, table.Own{Order: &order, Fits: order}, r.id.Epoch, r.far())), nil
	}
	return reply, err
}

func narrate(r *request) (chat.Reply, error) {
	if r.Kind != chat.Submit {
		return r.openForm(func(s table.Seen) (chat.Form, error) {
			return view.NarrationForm(r.lang, r.id, s.Own[r.id.Who].Narration), r.checkEpoch(s.Open)
		})
	}
	text := prose(r, "narration", nil)
	return changeOrder(r, func(a *table.Action) error { return a.Orders().Narrate(r.who(), text) })
}

func pushByTap(r *request) (chat.Reply, error) {
	if r.id.N != 0 {
		return r.act(r.inRound(func(a *table.Action) error { return a.Mayhem().PushOpenly(r.who(), r.id.N) }))
	}
	return r.showInRound(func(s table.Seen) ([]chat.Message, error) {
		able, err := s.AbleNow(s.Field().CheckPusher)
		if err != nil {
			return nil, err
		}
		return view.PushPanel(r.lang, s, able, chosenOnPanel(r).Who), nil
	})
}
