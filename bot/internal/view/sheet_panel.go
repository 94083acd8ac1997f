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
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
)

// The steps of a sheet, each the Word of a button.
const (
	StepTest        = "test"
	StepCheck       = "check"
	StepPools       = "pools"
	StepChangePool  = "pool"
	StepMedic       = "medic"
	StepVehicle     = "vehicle"
	StepConditions  = "conditions"
	StepToggle      = "toggle" // Item: the Checksum of a condition; Flag: clear it
	StepInvent      = "invent"
	StepFlask       = "flask"
	StepInjuries    = "injuries"
	StepInjure      = "injure"
	StepHeal        = "heal" // a button, or a menu of injuries; Flag: by one step
	StepMoxie       = "moxie"
	StepSpendMoxie  = "spend"
	StepRegainMoxie = "regain"
	StepSeat        = "seat"  // Flag: as the runner
	StepRestyle     = "style" // a menu of styles
)

func sheetStep(s table.Seen, who sheet.ID, step string) button.ID {
	return button.ID{Verb: button.Sheet, Table: s.Channel, Who: who, Word: step}
}

// sheetButtons adds what waits on the viewer as this character, and the buttons of the games that it plays.
func (p *page) sheetButtons(s table.Seen, c *sheet.Character) {
	own := c.Owner == s.User.ID
	duties := s.Waiting().On(s.User.ID).Where(func(d table.Duty) bool { return d.Character == c.ID && d.Need != table.NeedConsequence })
	if own && s.CharacterOf(c.Owner) == c {
		duties = append(duties, requestsToAnyone(s)...)
	}
	p.duties(s, duties)
	p.buttons(dutyControls(s, duties, c.ID)...)

	step := func(word string) button.ID { return sheetStep(s, c.ID, word) }
	seated := s.Scene.Live() && s.Scene.Seat(c.ID) != nil
	asFury, detective := !c.OnlyNoir(), c.Noir && !c.NPC
	seatable := c.NPC && s.Scene.Live() && !seated && !c.OutOfAction()
	notes := button.ID{Verb: button.Edit, Table: s.Channel, Who: c.ID, Word: NotesOnly}
	runner := step(StepSeat)
	runner.Flag = true
	p.buttonsThatApply(
		optional{asFury && c.CheckTest(fury.Health) == nil, "button.test", chat.Blue, step(StepTest)},
		optional{detective && !c.OutOfAction(), "button.check", chat.Blue, step(StepCheck)},
		optional{asFury || seated || drained(c, true), "button.pools", chat.Grey, step(StepPools)},
		optional{c.Noir, "button.conditions", chat.Grey, step(StepConditions)},
		optional{c.Noir, "button.injuries", chat.Grey, step(StepInjuries)},
		optional{detective, "what.moxie", chat.Grey, step(StepMoxie)},
		optional{true, "button.edit_sheet", chat.Grey, button.ID{Verb: button.Edit, Table: s.Channel, Who: c.ID}},
		optional{!slices.Contains(editFields(c), "notes"), "form.notes", chat.Grey, notes},
		optional{own || c.NPC, "button.say", chat.Grey, button.ID{Verb: button.Say, Table: s.Channel, Who: c.ID}},
		optional{own && detective, "button.board", chat.Grey, step(StepBoard)},
		optional{own && (detective || len(s.Known().Entries) > 0), "button.notebook", chat.Grey, notebookID(s.Channel, "", 0)},
		optional{seatable, "button.seat", chat.Green, step(StepSeat)},
		optional{seatable && needsRunner(s), "button.seat_runner", chat.Green, runner},
		optional{own, "button.update", chat.Grey, step("")},
		optional{!own, "button.screen", chat.Grey, panelID(s.Channel, theScreen)},
	)
	if c.NPC && seated {
		p.menu(step(StepRestyle), "screen.style_menu", styleEntries(s.Scene.Seat(c.ID)))
	}
	markRows(p.rows, button.Panel{Sheet: c.ID})
}

// requestsToAnyone lists the requests that the viewer may answer, though they wait on nobody.
func requestsToAnyone(s table.Seen) (duties table.Duties) {
	for _, ask := range s.OpenAsks() {
		if _, _, err := s.AskFor(ask.ID, 0); err == nil && ask.Anyone && !s.IsGM() {
			duties = append(duties, table.Duty{Task: table.Task{Need: table.NeedRoll, Item: ask.ID}, User: s.User.ID})
		}
	}
	return duties
}

func styleEntries(seat *scene.Seat) []entry {
	entries := []entry{choice(words.Say("screen.played_by_gm"), "gm", !seat.Auto())}
	for _, style := range driver.Styles() {
		entries = append(entries, choice(words.Term("style_button", string(style)), string(style), style == seat.Style))
	}
	return entries
}

// PoolsPanel shows a character's pools, with the ways to change them.
func PoolsPanel(l *lang.Language, s table.Seen, c *sheet.Character) []chat.Message {
	p := page{lang: l}
	p.line("sheet.heading", c.Name)
	p.furySheet(c)
	p.buttonsThatApply(
		optional{true, "button.change_pool", chat.Blue, sheetStep(s, c.ID, StepChangePool)},
		optional{sheet.NeedsRefresh(c) && s.MayRefresh(c), "button.refresh", chat.Grey, sheetStep(s, c.ID, StepRefresh)},
		optional{c.Pool("Medic") > 0, "button.medic", chat.Grey, sheetStep(s, c.ID, StepMedic)},
		optional{!c.Threat && s.MayChangeVehicle(c), "form.vehicle", chat.Grey, sheetStep(s, c.ID, StepVehicle)},
	)
	return p.messages()
}

// ConditionsPanel has a button for each condition, which gives it or clears it.
func ConditionsPanel(l *lang.Language, s table.Seen, c *sheet.Character) []chat.Message {
	p := page{lang: l}
	p.line("screen.conditions", c.Name)
	names := sheet.StandardConditions()
	for _, name := range c.Conditions {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	var controls []control
	for _, name := range names {
		id := sheetStep(s, c.ID, StepToggle)
		id.Item, id.Flag = button.Checksum(name), slices.Contains(c.Conditions, name)
		controls = append(controls, toggle(words.Term("condition", name), id.Flag, id))
	}
	if s.CheckGMIfAny("") == nil {
		controls = append(controls, labelled("button.another", chat.Grey, sheetStep(s, c.ID, StepInvent)))
	}
	if c.Clone().Swig() == nil {
		controls = append(controls, labelled("button.flask", chat.Blue, sheetStep(s, c.ID, StepFlask)))
	}
	p.buttons(controls...)
	return p.messages()
}

// InjuriesPanel shows a character's injuries, with the ways to take, place and heal them.
func InjuriesPanel(l *lang.Language, s table.Seen, c *sheet.Character) []chat.Message {
	p := page{lang: l}
	p.line("sheet.heading", c.Name)
	p.line("injury.slots", len(c.Injuries), c.Grit)
	p.injuries(c)
	p.injuryChoice(s, c)
	heal := sheetStep(s, c.ID, StepHeal)
	one, ease := heal, heal
	one.N, ease.Flag = 1, true // Ids must differ within a message.
	p.menu(one, "screen.heal_menu", nameEntries(c.InjuryNames()))
	p.menu(ease, "screen.ease_menu", nameEntries(c.InjuryNames()))
	p.buttonsThatApply(
		optional{c.CheckInjurable() == nil, "button.take_injury", chat.Red, sheetStep(s, c.ID, StepInjure)},
		optional{len(c.Injuries) > 0 || c.TakenOut, "button.heal_everything", chat.Green, heal},
	)
	return p.messages()
}

// MoxiePanel spends or regains Moxie, a point at a time.
func MoxiePanel(l *lang.Language, s table.Seen, c *sheet.Character) []chat.Message {
	p := page{lang: l}
	p.line("screen.moxie", c.Name, c.Moxie, c.RestedMoxie())
	p.buttonsThatApply(
		optional{c.Moxie > 0, "button.spend_one", chat.Blue, sheetStep(s, c.ID, StepSpendMoxie)},
		optional{true, "button.regain_one", chat.Grey, sheetStep(s, c.ID, StepRegainMoxie)},
		optional{c.Moxie < c.RestedMoxie() && s.MayRefresh(c), "button.refresh", chat.Grey, sheetStep(s, c.ID, StepRefresh)},
	)
	return p.messages()
}
