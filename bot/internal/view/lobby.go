package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view/lang"
	"github.com/jehu/jehu/bot/internal/words"
	"github.com/jehu/jehu/rules/fury"
)

func (p *page) lobbyCard(s table.Seen, d detail) {
	p.line("lobby.heading", emblem(s), s.Scene.Name)
	p.put(s.Scene.Describe())
	p.gap()
	for _, seat := range s.Scene.Seats {
		p.entrant(s, seat, d)
	}
	if len(s.Scene.Seats) == 0 {
		p.line("lobby.empty")
	}
	p.gap()
	if d < essentials && slices.ContainsFunc(s.Scene.Seats, func(seat *scene.Seat) bool { return drained(s.Cast.Get(seat.Character)) }) {
		p.line("lobby.drained")
	}
	if d == everything && len(s.Scene.Seats) > 0 {
		p.line("lobby.vehicle_key")
	}
	switch gms := s.Masters(); {
	case s.Challenger != "" && !slices.Contains(gms, s.Challenger):
		p.line("line.small", words.Sentences(words.If(len(gms) > 0, "lobby.gm", gms), words.Say("lobby.challenger", s.Challenger)))
	case len(gms) == 0:
		p.line("lobby.no_gm")
	case len(gms) == 1:
		p.line("lobby.one_gm", gms)
	default:
		p.line("lobby.many_gms", gms)
	}
	do := func(label words.Key, style chat.Style, verb button.Verb) control {
		return key(label, style, inRound(s, verb))
	}
	ways := []control{do("button.join", chat.Blue, button.Join)}
	if s.Scene.Traits().Runner {
		run := inRound(s, button.Join)
		run.Flag = true
		ways = []control{key("button.run", chat.Blue, run), do("button.pursue", chat.Blue, button.Join)}
	}
	p.buttons(append(ways, do("button.ride", chat.Grey, button.Ride), do("button.leave", chat.Grey, button.Leave))...)
	gms := []control{do("button.rival", chat.Grey, button.Rival), do("button.settings", chat.Grey, button.Settings), do("button.refresh_all", chat.Grey, button.Refresh)}
	if s.Scene.HasOrders() {
		gms = append(gms, do("button.odds", chat.Grey, button.Odds))
	}
	p.buttons(append(gms, do("button.start", chat.Green, button.Start))...)
}

func drained(c *sheet.Character) bool {
	return c.Pool(fury.Driving) < c.Rating(fury.Driving) || c.Pool(fury.Health) < c.Rating(fury.Health)
}

func (p *page) entrant(s table.Seen, seat *scene.Seat, d detail) {
	c := s.Cast.Get(seat.Character)
	role, sided := lookOf(s).entrant(s, seat, d)
	remarks := []words.Phrase{
		role, words.If(c.Harm() != fury.Fine && !c.Masked && d < noFaces, "line.plain", c.State()),
		words.If(c.NPC && d < essentials, "lobby.npc", words.Term("style", string(cmp.Or(seat.Style, "gm")))),
		words.If((seat.Faction != "" || sided) && d < noFaces, "line.plain", d.side(s.Field().Side(seat))),
	}
	ride := words.Say("lobby.vehicle", d.name(c.Vehicle.Name), c.Vehicle.Speed, c.Vehicle.Maneuver)
	if !seat.Drives() {
		ride = words.Say("lobby.with", d.name(s.Cast.Get(seat.With).Name))
	}
	p.line("lobby.entrant", d.name(c.Name), aside(remarks...), score(c, fury.Driving), score(c, fury.Health), ride)
}

// score shows a pool, and its rating too unless the two are equal.
func score(c *sheet.Character, a fury.Ability) words.Phrase {
	if c.Masked || c.Pool(a) == c.Rating(a) {
		return pool(c, a)
	}
	return words.Say("sheet.score", words.Number(c.Pool(a)), c.Rating(a))
}

// pool shows the points left. Of a hidden NPC's there is only its Health, in words.
func pool(c *sheet.Character, a fury.Ability) words.Phrase {
	if c.Masked && a == fury.Health {
		return c.State()
	}
	return figure(c.Pool(a), journal.SecrecyOf(c))
}

func (p *page) closedLobby(s table.Seen, d detail) {
	p.line("lobby.closed_heading", emblem(s), s.Scene.Name)
	p.put(s.Scene.Describe())
	p.list("lobby.closed", d.names(s, s.Scene.Seats))
}

// RidePanel asks whom to ride with.
func RidePanel(l *lang.Language, s table.Seen, drivers []*scene.Seat) []chat.Message {
	p := page{lang: l}
	p.line("lobby.ride_question")
	p.menu(inRound(s, button.Ride), "lobby.ride_menu", false, seatChoices(s, drivers, 0))
	return p.messages()
}

// LeavePanel asks which of several entrants leaves.
func LeavePanel(l *lang.Language, s table.Seen, seats []*scene.Seat) []chat.Message {
	p := page{lang: l}
	p.line("lobby.leave_question")
	p.menu(inRound(s, button.Leave), "lobby.leave_menu", false, seatChoices(s, seats, 0))
	return p.messages()
}

// SettingsPanel shows a scene's settings, with the means to change them.
func SettingsPanel(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	sc := s.Scene
	p.line("settings.heading", sc.Name)
	p.put(sc.Describe())
	menu := func(setting scene.Option, placeholder words.Key, current string, entries ...entry) {
		id := inRound(s, button.Settings)
		id.Word = string(setting)
		for i := range entries {
			entries[i].chosen = entries[i].value == current
		}
		if sc.Traits().Takes(setting) {
			p.menu(id, placeholder, false, entries)
		}
	}
	as := func(value string, label words.Key) entry { return choice(words.Say(label), value, false) }
	menu(scene.StakesOption, "settings.stakes_menu", string(sc.Stakes), as("off", "settings.stakes_off"), as("setback", "settings.stakes_setback"), as("crash", "settings.stakes_crash"))
	menu(scene.AttacksOption, "settings.attacks_menu", strconv.FormatBool(sc.Attacks), as("false", "settings.attacks_off"), as("true", "settings.attacks_on"))
	if sc.Stakes != scene.Off {
		menu(scene.SavesOption, "settings.saves_menu", string(sc.Terms.Kind), as("driving", "settings.saves_test"), as("check", "settings.saves_check"), as("gm", "settings.saves_word"))
	}
	menu(scene.TerrainOption, "settings.terrain_menu", string(sc.Terrain), as("open", "settings.terrain_open"), as("normal", "settings.terrain_normal"), as("cramped", "settings.terrain_cramped"))
	buttons := []control{key("button.amend", chat.Blue, inRound(s, button.Amend))}
	if !sc.Underway() && len(sc.Seats) > 0 {
		remove := inRound(s, button.Leave)
		remove.Flag = true
		buttons = append(buttons, key("button.remove_entrant", chat.Grey, remove))
	}
	p.buttons(buttons...)
	return p.messages()
}

// SettingsForm holds the settings that are typed. Its fields are named as the
// options of /scene settings.
func SettingsForm(l *lang.Language, s table.Seen) chat.Form {
	sc := s.Scene
	deadline, saves := "none", string(sc.Terms.Kind)
	if sc.Deadline != 0 {
		deadline = l.Plain(words.Span(sc.Deadline.Duration()))
	}
	if sc.Terms.Kind == journal.ByDice {
		saves = sc.Terms.DiceWords()
	}
	var fields []chat.Field
	field := func(setting scene.Option, label words.Key, value string) {
		if sc.Traits().Takes(setting) {
			fields = append(fields, chat.Field{Name: string(setting), Label: l.Label(label), Value: value, MaxLength: 100})
		}
	}
	field(scene.NameOption, "form.name", sc.Name)
	field(scene.LengthOption, "settings.form_length", strconv.Itoa(sc.Length))
	if sc.Traits().Takes(scene.LeadOption) {
		lead := chat.Field{Name: string(scene.LeadOption), Label: l.Label("settings.form_lead"), Value: strconv.Itoa(sc.Lead)}
		for n := scene.MinLead; n <= scene.MaxLead; n++ {
			lead.Choices = append(lead.Choices, chat.Choice{Label: strconv.Itoa(n), Value: strconv.Itoa(n)})
		}
		fields = append(fields, lead)
	}
	if !sc.Underway() {
		field(scene.DifficultyOption, "settings.form_difficulty", strconv.Itoa(sc.Opening))
	}
	field(scene.DeadlineOption, "settings.form_deadline", deadline)
	field(scene.SavesOption, "settings.form_saves", saves)
	return chat.Form{ID: inRound(s, button.Amend).String(), Title: l.Label("button.settings"), Fields: fields}
}
