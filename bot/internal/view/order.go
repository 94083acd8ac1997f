package view

import (
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// highestButton is the highest spend that has a button. Above it is a form.
const highestButton = 8

// percent shows a chance in sixths.
func percent(faces int) string { return strconv.Itoa((faces*100+3)/6) + "%" }

// spends adds a button for each spend up to most, with its chance. If there is
// more to spend than buttons, the last one opens a form.
func (p *page) spends(most int, chance func(spend int) int, id, more button.ID) {
	var buttons []chat.Button
	for id.N = 0; id.N <= min(most, highestButton); id.N++ {
		buttons = append(buttons, key(strconv.Itoa(id.N)+" · "+percent(chance(id.N)), chat.Blue, id))
	}
	if most > highestButton {
		buttons = append(buttons, key("More", chat.Grey, more))
	}
	p.buttons(buttons...)
}

// pushes adds a button for each number that Push the Limit can be rolled against.
func (p *page) pushes(id button.ID) {
	var buttons []chat.Button
	for id.N = fury.MinPush; id.N <= fury.MaxPush; id.N++ {
		buttons = append(buttons, key("Push "+strconv.Itoa(id.N)+" · "+percent(fury.Test{Difficulty: id.N}.Chance()), chat.Red, id))
	}
	p.buttons(buttons...)
	p.put("**Push the Limit:** meet the number on a bare die to refresh twice as much Driving. Miss it, and you crash.")
}

// SpendForm asks for a spend that has no button.
func SpendForm(id button.ID) chat.Form {
	return chat.Form{ID: id.String(), Title: "Spend more", Fields: []chat.Field{{Name: "points", Label: "Points to spend", MaxLength: 20, Required: true}}}
}

// NarrationForm asks how an order looks.
func NarrationForm(id button.ID, current string) chat.Form {
	return chat.Form{ID: id.String(), Title: "Narrate", Fields: []chat.Field{
		{Name: "narration", Label: "Sealed with your order until the reveal", Value: current, Paragraph: true, MaxLength: max(sheet.MaxText, chat.Length(current))},
	}}
}

// OrderPanel offers the orders that are legal now for one of the viewer's
// racers. The draft holds the toggles, and far adds the track, for a DM.
func OrderPanel(s table.Seen, racers []*scene.Seat, seat *scene.Seat, draft scene.Order, far bool) []chat.Message {
	var p page
	road, c := s.Field().Road(), s.Field().Who(seat)
	draft = legalDraft(road, seat, draft)
	p.line("### %s · round %d of %s", c.Name, s.Scene.Round, s.Scene.Name)
	if far {
		p.line("In %s", Link(s.Channel))
		p.standing(s)
	}
	p.line("Driving pool **%d** · Difficulty **%d**%s", c.Pool(fury.Driving), s.Scene.Difficulty, penalties(seat, c))
	for _, racer := range racers {
		if own := s.Own[racer.Character]; own.Order != nil && (racer == seat || len(racers) <= chat.MaxRows) {
			p.sealed(s, racer.Character, table.Own{Order: own.Order, Fits: own.Fits})
		}
	}
	if narration := s.Own[c.ID].Narration; narration != "" {
		p.line("> %s", narration)
	}
	p.advice(s, seat, draft)

	id := func(verb button.Verb, o scene.Order) button.ID {
		id := inRound(s, verb)
		id.Who, id.Flag, id.Word, id.Target = c.ID, o.Raise, string(o.Move), o.Target
		return id
	}
	p.buttons(append(toggles(s, road, seat, draft, id), key("Narrate", chat.Grey, id(button.Narrate, draft)))...)
	if draft.Move == race.Ram {
		p.menu(id(button.Aim, draft), "Whom to Ram", false, seatChoices(s, road.RamTargets(seat), draft.Target))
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
				choices[i].Note = "Sealed"
			}
		}
		p.menu(inRound(s, button.Order), "Which racer", false, choices)
	}
	if s.Scene.Round == 1 {
		p.put("-# A spend leaves your pool and adds to one die, which must reach the Difficulty.")
	}
	p.put("-# Tap a spend to seal it. You can change it until the reveal. The odds hold if nobody else raises.")
	return p.messages()
}

// legalDraft drops the toggles that no longer apply, and aims a Ram.
func legalDraft(road scene.Road, seat *scene.Seat, draft scene.Order) scene.Order {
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

func toggles(s table.Seen, road scene.Road, seat *scene.Seat, draft scene.Order, id func(button.Verb, scene.Order) button.ID) (buttons []chat.Button) {
	if road.MayRaise(seat) {
		next := draft
		next.Raise = !draft.Raise
		buttons = append(buttons, toggle("Raise", draft.Raise, id(button.Toggle, next)))
	}
	for _, move := range road.Moves(seat) {
		next := scene.Order{Raise: draft.Raise}
		if draft.Move != move {
			next.Move = move
		}
		if move != race.Push {
			buttons = append(buttons, toggle(string(table.MoveName(s.Scene.Kind, move)), draft.Move == move, id(button.Toggle, next)))
		}
	}
	return buttons
}

func penalties(seat *scene.Seat, c *sheet.Character) chat.Markup {
	var remarks []chat.Markup
	if c.Penalty() > 0 {
		remarks = append(remarks, "+1 hurt")
	}
	if seat.Attacked {
		remarks = append(remarks, "+1 attacked")
	}
	return aside(remarks)
}

// advice explains the toggles that are on, and warns of what is easy to forget.
func (p *page) advice(s table.Seen, seat *scene.Seat, draft scene.Order) {
	chasing := s.Scene.Kind == scene.Chase
	if draft.Raise {
		p.put("**Raise:** +1 Difficulty for everyone, you too. It stays up unless you fail.")
	}
	switch {
	case draft.Move == race.Swerve && chasing:
		p.line("**Swerve:** costs %d more, and doubles this round's change of Lead, whichever way it goes.", race.SwerveFee)
	case draft.Move == race.Swerve:
		p.line("**Swerve:** costs %d more, and doubles everyone's move this round.", race.SwerveFee)
	case draft.Move == race.Ram:
		p.put("**Ram:** whoever does worse loses ground, and crashes if their own roll failed.")
	case draft.Move == race.Dash && chasing:
		p.put("**Sudden Escape:** +1 Difficulty. Succeed and win every exchange to get away. Otherwise you count as having failed.")
	case draft.Move == race.Dash:
		p.put("⚠️ **Dash:** +1 Difficulty, and the best Dash wins the race. A Dash that fails or is beaten crashes.")
	}
	p.reminders(s, seat)
	if s.Own[seat.Character].Order == nil && slices.Contains(s.Sealed, seat.Character) {
		p.put("🔒 Another GM has sealed an order. Yours would replace it.")
	}
}

func (p *page) reminders(s table.Seen, seat *scene.Seat) {
	if s.Field().MayCall(seat) {
		p.line("⚠️ %s unused. Press `Call` before the reveal, which comes as soon as everyone has sealed.", chat.Count(s.Scene.Doubles(seat), "double is", "doubles are"))
	}
	if len(s.Scene.SavesOf(seat)) > 0 {
		p.put("⚠️ A save is open too. What you spend on it comes out of the same pool first.")
	}
}

func (p *page) sealed(s table.Seen, id sheet.ID, own table.Own) {
	p.line("🔒 Sealed for **%s**: %s", s.Cast.Get(id).Name, s.OrderWords(*own.Order))
	if own.Fits != *own.Order {
		p.line("⚠️ As things stand, that comes to: **%s**", s.OrderWords(own.Fits))
	}
	if own.Narration != "" {
		p.line("> %s", own.Narration)
	}
}

// Receipt acknowledges an order that was sealed in the given round.
func Receipt(s table.Seen, id sheet.ID, own table.Own, epoch chat.Snowflake, far bool) []chat.Message {
	var p page
	p.sealed(s, id, own)
	where := chat.Markup("")
	if far {
		where = chat.Format(" in %s", Link(s.Channel))
	}
	if s.Epoch != epoch {
		p.line("That was the last one in. The reveal is on its way%s.", where)
		return p.messages()
	}
	if seat := s.Scene.Seat(id); seat != nil {
		p.reminders(s, seat)
	}
	p.line("-# Round %d of %s%s. Only you can see it, and you can change it until the reveal.", s.Scene.Round, s.Scene.Name, where)
	return p.messages()
}
