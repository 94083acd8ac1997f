package table_test

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/race"
)

// checkPosts renders all that an action makes public.
func (e *evening) checkPosts(before *table.Table, a *table.Action) {
	public := e.table.SeenBy(chat.User{})
	var cards []view.Face
	for _, live := range view.Cards(lang.English, public) {
		card := live.Draw()
		cards = append(cards, card)
		e.checkLimits(card.Message, live.Closed())
		// The last lines of a card that was cut short would be missing.
		if text := card.Message.Content; public.Scene.Underway() && !strings.Contains(text, "⏳") && !strings.Contains(text, "⏸️") {
			e.Fatalf("the card doesn't say what it waits for:\n%s", text)
		}
	}
	if len(a.Log.Events) == 0 {
		return
	}
	if e.table.Epoch == before.Epoch {
		cards = nil
	}
	letters, _ := view.News(lang.English, public, a.Log.Events, cards)
	for _, letter := range letters {
		e.checkLimits(letter.Message)
	}
	recent := slices.Clone(e.log[len(e.log)-len(a.Log.Events):])
	slices.Reverse(recent)
	e.checkLimits(view.Log(lang.English, public, view.Stretch{Events: recent, More: true})...)
}

func (e *evening) checkLimits(messages ...chat.Message) {
	for _, m := range messages {
		within := func(what string, n, most int) {
			if n < 1 || n > most {
				e.Fatalf("%s is %d, outside 1 to %d, in %+v", what, n, most, m)
			}
		}
		ids := map[string]int{}
		control := func(id string) {
			ids[id]++
			within("the number of uses of "+id, ids[id], 1)
			within("an id's length", len(id), chat.MaxCustomID)
		}
		within("the length", chat.Length(strings.TrimSpace(m.Content)), chat.MaxContent)
		within("the number of rows", max(len(m.Rows), 1), chat.MaxRows)
		for _, row := range m.Rows {
			for _, b := range row.Buttons {
				control(b.ID)
				within("a label's length", chat.Length(b.Label), chat.MaxButtonLabel)
			}
			if row.Menu == nil {
				within("a row's width", len(row.Buttons), chat.MaxButtons)
				continue
			}
			control(row.Menu.ID)
			within("the number of choices", len(row.Menu.Choices), chat.MaxChoices)
			for _, c := range row.Menu.Choices {
				within("a choice's length", max(chat.Length(c.Label), chat.Length(c.Value), chat.Length(c.Note)), chat.MaxChoiceText)
			}
		}
	}
}

// tapPanels opens one of a user's panels, and wanders through its toggles and
// menus. Every button that acts must be accepted, and one of them is pressed.
func (e *evening) tapPanels(user chat.User) {
	seen := e.table.SeenBy(user)
	e.checkLimits(view.Status(lang.English, seen)...)
	verbs := []button.Verb{button.Order, button.Call, button.Attack, button.Push, button.Save, button.Rule}
	e.rng.Shuffle(len(verbs), func(i, j int) { verbs[i], verbs[j] = verbs[j], verbs[i] })
	var acts, turns []button.ID
	for _, verb := range verbs {
		acts, turns = e.controls(e.panel(seen, button.ID{Verb: verb}))
		if len(acts)+len(turns) > 0 {
			break
		}
	}
	for len(turns) > 0 && (len(acts) == 0 || e.oneIn(2)) {
		acts, turns = e.controls(e.panel(seen, oneOf(e, turns...)))
	}
	for _, id := range acts {
		chain := e.chain
		_, a := e.begin(user, &chain)
		if err := tapOn(id)(a); err != nil {
			e.Fatalf("%+v was offered, and is refused: %v", id, err)
		}
	}
	if len(acts) == 0 {
		return
	}
	if id := oneOf(e, acts...); id.Verb == button.Seal {
		e.must(e.seal(user, sheet.Ref{ID: id.Who}, orderOn(id)))
	} else {
		e.must(e.try(user, "tap "+id.String(), tapOn(id)))
	}
}

// panel draws what a button opens. It is nil if that would be refused.
func (e *evening) panel(s table.Seen, id button.ID) []chat.Message {
	switch id.Verb {
	case button.Call:
		if callers, err := s.Callers(id.Who); err == nil {
			return view.CallPanel(lang.English, s, callers, id)
		}
	case button.Attack:
		if attackers, err := s.AbleNow(s.Field().CheckAttacker); err == nil {
			return view.AttackPanel(lang.English, s, attackers, id)
		}
	case button.Push:
		if pushers, err := s.AbleNow(s.Field().CheckPusher); err == nil && s.Scene.Kind == "combat" {
			return view.PushPanel(lang.English, s, pushers, id.Who)
		}
	case button.Save:
		if save, err := s.SaveFor(sheet.Ref{}, 0); err == nil && save.Kind != journal.ByCheck {
			return view.SavePanel(lang.English, s, save, false)
		}
	case button.Rule:
		if saves, err := s.Rulable(sheet.Ref{}); err == nil {
			return view.RulePanel(lang.English, s, saves)
		}
	default:
		if racers, err := s.AbleNow(s.MayOrder); err == nil {
			return view.OrderPanel(lang.English, s, racers, cmp.Or(s.Scene.Seat(id.Who), racers[0]), orderOn(id), e.oneIn(2))
		}
	}
	return nil
}

// controls sorts a panel's buttons and choices into those that act, and those
// that turn it into another panel.
func (e *evening) controls(panel []chat.Message) (acts, turns []button.ID) {
	e.checkLimits(panel...)
	for _, m := range panel {
		for _, row := range m.Rows {
			for _, id := range e.idsIn(row) {
				switch id.Verb {
				case button.Order, button.Toggle, button.Aim, button.Call, button.Attack:
					turns = append(turns, id)
				case button.Push:
					if row.Menu != nil {
						turns = append(turns, id)
					} else {
						acts = append(acts, id)
					}
				case button.Seal, button.Hazard, button.Shoot, button.Answer, button.Rule:
					acts = append(acts, id)
				}
			}
		}
	}
	return acts, turns
}

func (e *evening) idsIn(row chat.Row) (ids []button.ID) {
	for _, b := range row.Buttons {
		id, err := button.Parse(b.ID)
		e.must(err)
		ids = append(ids, id)
	}
	if row.Menu == nil {
		return ids
	}
	id, err := button.Parse(row.Menu.ID)
	e.must(err)
	n, _ := strconv.Atoi(oneOf(e, row.Menu.Choices...).Value) // a hazard is no number
	switch {
	case id.Verb == button.Order || id.Word == view.WhoMenu:
		id.Who = sheet.ID(n)
	case id.Verb == button.Aim || id.Word == view.TargetMenu:
		id.Target = sheet.ID(n)
	case id.Word == view.WeaponMenu:
		id.Item = n
	}
	return []button.ID{id}
}

func orderOn(id button.ID) scene.Order {
	if race.Move(id.Word) == race.Push {
		return scene.Order{Move: race.Push, Push: id.N}
	}
	return scene.Order{Spend: id.N, Raise: id.Flag, Move: race.Move(id.Word), Target: id.Target}
}

func tapOn(id button.ID) func(*table.Action) error {
	who, target := sheet.Ref{ID: id.Who}, sheet.Ref{ID: id.Target}
	return func(a *table.Action) error {
		switch id.Verb {
		case button.Hazard:
			return a.Mayhem().Call(table.Calling{Character: who, Target: target, Demand: view.Demands()[id.N]})
		case button.Shoot:
			return a.Mayhem().Attack(table.Attacking{Character: who, Target: target, Spend: id.N, Weapon: table.WeaponNames()[id.Item]})
		case button.Push:
			return a.Mayhem().PushOpenly(who, id.N)
		case button.Answer:
			return a.Saves().SaveAndTell(table.Answer{Save: id.Item, Spend: &id.N})
		case button.Rule:
			return a.Saves().Rule(sheet.Ref{}, id.Item, table.Ruling(id.Word))
		}
		_, _, err := a.Orders().Seal(table.Sealing{Character: who, Order: orderOn(id)})
		return err
	}
}
