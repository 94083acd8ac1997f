package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// NarrationForm asks how an order looks.
func NarrationForm(l *lang.Language, id button.ID, current string) chat.Form {
	return narrationForm(l, id, chat.Field{Label: l.Label("form.narration"), Note: l.Label("form.narration_note"), Value: current})
}

// RetellingForm asks how a round that has been revealed looked.
func RetellingForm(l *lang.Language, id button.ID) chat.Form {
	return narrationForm(l, id, chat.Field{Label: l.Label("form.retelling"), Required: true})
}

func narrationForm(l *lang.Language, id button.ID, field chat.Field) chat.Form {
	field.Name, field.Paragraph = "narration", true
	field.MaxLength = max(sheet.MaxNarration, chat.Length(field.Value))
	return chat.Form{ID: id.String(), Title: l.Label("button.narrate"), Fields: []chat.Field{field}}
}

// OrderPanel offers the orders that are legal now for one of the viewer's
// racers. The draft holds the toggles, and far adds the track, for a DM.
func OrderPanel(l *lang.Language, s table.Seen, racers []*scene.Seat, seat *scene.Seat, draft scene.Order, far bool) []chat.Message {
	p := page{lang: l}
	p.orderPanel(s, racers, seat, draft, far)
	return p.messages()
}

func (p *page) orderPanel(s table.Seen, racers []*scene.Seat, seat *scene.Seat, draft scene.Order, far bool) {
	road, c := s.Field().Road(), s.Field().Who(seat)
	draft = LegalDraft(road, seat, draft)
	p.line("panel.heading", c.Name, s.Scene.Round, s.Scene.Name)
	if far {
		p.line("panel.where", s.Channel)
		p.currentTrack(s)
		p.deadline(s)
	}
	penalties := words.Aside(hurtPenalty(c), words.If(seat.Attacked, "penalty.attacked"), feature(s.Scene.FeatureUnder(seat)))
	p.line("panel.pool", c.Pool(fury.Driving), s.Scene.Difficulty, penalties)
	var latest chat.Snowflake
	for _, racer := range racers {
		own := s.Own[racer.Character]
		if own.Order != nil && (racer == seat || len(racers) <= chat.MaxRows) {
			p.orderLines(s, racer.Character, own)
			latest = max(latest, own.Since)
			p.claimOrder(s, racer.Character, own, s.Epoch)
		}
	}
	if own := s.Own[c.ID]; own.Narration != "" {
		p.put(narrated(own.Narration))
		p.claimOrder(s, c.ID, own, s.Epoch)
	}
	p.asOf(latest)
	if sealed := s.Own[c.ID].Order; sealed != nil && sealed.Move != race.Push && (sealed.Raise != draft.Raise || sealed.Move != draft.Move || sealed.Target != draft.Target) {
		p.line("panel.unsealed")
	}
	p.advice(s, seat, draft)

	id := func(verb button.Verb, o scene.Order) button.ID {
		id := inRound(s, verb)
		id.Who, id.Flag, id.Word, id.Target = c.ID, o.Raise, string(o.Move), o.Target
		return id
	}
	p.buttons(append(toggles(s, road, seat, draft, id), labelled("button.narrate", chat.Grey, id(button.Narrate, draft)))...)
	if draft.Move == race.Ram {
		p.menu(id(button.Aim, draft), "panel.ram_menu", seatChoices(s, road.RamTargets(seat), draft.Target))
	}
	p.spends(road.MaxSpend(seat, draft.Move), func(spend int) int {
		o := draft
		o.Spend = spend
		return road.Chance(seat, o)
	}, id(button.Seal, draft), id(button.More, draft))
	if slices.Contains(road.Moves(seat), race.Push) {
		p.pushes(id(button.Seal, scene.Order{Move: race.Push}))
	}
	if len(racers) > 1 {
		choices := seatChoices(s, racers, c.ID)
		for i, racer := range racers {
			if slices.Contains(s.Sealed, racer.Character) {
				choices[i].note = words.Say("panel.sealed_note")
			}
		}
		p.menu(inRound(s, button.Order), "panel.racer_menu", choices)
	}
	if s.Scene.Round == 1 {
		p.line("panel.first_hint")
	}
	certain := draft
	certain.Spend = road.MaxSpend(seat, draft.Move) - 1
	if certain.Spend >= 0 && percent(road.Chance(seat, certain)) == 100 {
		p.put(words.If(s.Scene.Traits().Runner, "panel.past_sure_chase"))
		p.put(words.If(!s.Scene.Traits().Runner, "panel.past_sure"))
	}
	p.line("panel.hint")
	p.mayhemButtons(s, seat, far)
}

// LegalDraft drops the toggles that no longer apply, and aims a Ram.
func LegalDraft(road scene.Road, seat *scene.Seat, draft scene.Order) scene.Order {
	legal := scene.Order{Raise: draft.Raise && road.MayRaise(seat)}
	if draft.Move != race.Push && slices.Contains(road.Moves(seat), draft.Move) {
		legal.Move = draft.Move
	}
	if legal.Move == race.Ram {
		targets := road.RamTargets(seat)
		legal.Target = targets[max(0, slices.IndexFunc(targets, func(t *scene.Seat) bool { return t.Character == draft.Target }))].Character
	}
	return legal
}

func toggles(s table.Seen, road scene.Road, seat *scene.Seat, draft scene.Order, id func(button.Verb, scene.Order) button.ID) (buttons []control) {
	if road.MayRaise(seat) {
		next := draft
		next.Raise = !draft.Raise
		buttons = append(buttons, toggle(words.Say("move.raise"), draft.Raise, id(button.Toggle, next)))
	}
	for _, move := range road.Moves(seat) {
		next := scene.Order{Raise: draft.Raise}
		if draft.Move != move {
			next.Move = move
		}
		if move != race.Push {
			buttons = append(buttons, toggle(s.Scene.Traits().MoveName(move), draft.Move == move, id(button.Toggle, next)))
		}
	}
	return buttons
}

// advice explains the toggles that are on, and warns of what is easy to forget.
func (p *page) advice(s table.Seen, seat *scene.Seat, draft scene.Order) {
	if draft.Raise {
		p.line("panel.raise")
	}
	p.put(words.If(draft.Move == race.Ram, "panel.ram"))
	p.put(lookOf(s).(RoadLook).Advice(draft.Move))
	p.reminders(s, seat)
	if s.Own[seat.Character].Order == nil && slices.Contains(s.Sealed, seat.Character) {
		p.line("panel.other_gm")
	}
}

func (p *page) reminders(s table.Seen, seat *scene.Seat) {
	if s.Field().MayCall(seat) {
		p.line("panel.doubles_unused", s.Scene.Doubles(seat))
	}
	if len(s.Scene.SavesOf(seat)) > 0 {
		p.line("panel.save_open")
	}
}

// mayhemButtons adds the buttons that the reminders name. Far from the card, it adds Attack too.
func (p *page) mayhemButtons(s table.Seen, seat *scene.Seat, far bool) {
	var buttons []control
	if s.Field().MayCall(seat) {
		buttons = append(buttons, labelled("button.call", chat.Red, inRoundAs(s, button.Call, seat.Character)))
	}
	if far && s.Field().MayAttack(seat) {
		buttons = append(buttons, labelled("button.attack", chat.Red, inRoundAs(s, button.Attack, seat.Character)))
	}
	if len(s.Scene.SavesOf(seat)) > 0 {
		buttons = append(buttons, labelled("button.save", chat.Green, inRoundAs(s, button.Save, seat.Character)))
	}
	if s.Scene.Stakes != scene.Off {
		buttons = append(buttons, braceButton(s, seat)...)
	}
	p.buttons(buttons...)
}
