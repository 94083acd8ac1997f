package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/clock"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/fury"
)

func (p *page) lobbyCard(s table.Seen, d detail) {
	p.line("## %s %s · lobby", emblem(s.Scene.Kind), s.Scene.Name)
	p.put(s.Scene.Describe())
	p.gap()
	for _, seat := range s.Scene.Seats {
		p.entrant(s, seat, d)
	}
	if len(s.Scene.Seats) == 0 {
		p.put("Nobody is in yet. Those without a character get a ready-made one.")
	}
	p.gap()
	if d < essentials && slices.ContainsFunc(s.Scene.Seats, func(seat *scene.Seat) bool { return drained(s.Cast.Get(seat.Character)) }) {
		p.put("⛽ Some are still drained from before. `Refresh all` fills their pools.")
	}
	if d == everything && len(s.Scene.Seats) > 0 {
		p.put("-# A vehicle's numbers are its Speed/Maneuver.")
	}
	switch gms := s.Masters(); {
	case s.Challenger != "" && !slices.Contains(gms, s.Challenger):
		p.line("-# %s%s asked for this rematch, and can press `Start` too.", ifAny(gms, "GM: %s. "), s.Challenger)
	case len(gms) == 0:
		p.put("-# It takes a GM to `Start`, and there is none. Use `/gm claim`.")
	case len(gms) == 1:
		p.line("-# GM: %s, who presses `Start`. `Add rival` seats an NPC.", gms)
	default:
		p.line("-# GMs: %s, one of whom presses `Start`. `Add rival` seats an NPC.", gms)
	}
	do := func(label string, style chat.Style, verb button.Verb) chat.Button {
		return key(label, style, inRound(s, verb))
	}
	entry := []chat.Button{do("Join", chat.Blue, button.Join)}
	if s.Scene.Kind == scene.Chase {
		run := inRound(s, button.Join)
		run.Flag = true
		entry = []chat.Button{key("Run", chat.Blue, run), do("Pursue", chat.Blue, button.Join)}
	}
	p.buttons(append(entry, do("Ride with", chat.Grey, button.Ride), do("Leave", chat.Grey, button.Leave))...)
	p.buttons(do("Add rival", chat.Grey, button.Rival), do("Settings", chat.Grey, button.Settings), do("Refresh all", chat.Grey, button.Refresh), do("Start", chat.Green, button.Start))
}

func drained(c *sheet.Character) bool {
	return c.Pool(fury.Driving) < c.Rating(fury.Driving) || c.Pool(fury.Health) < c.Rating(fury.Health)
}

func (p *page) entrant(s table.Seen, seat *scene.Seat, d detail) {
	c := s.Cast.Get(seat.Character)
	var remarks []chat.Markup
	switch {
	case seat.Role == scene.Runner:
		remarks = append(remarks, "runner")
	case s.Scene.Kind == scene.Chase && seat.Drives() && d < noFaces:
		remarks = append(remarks, "pursuer")
	}
	if c.Harm() != fury.Fine && d < noFaces {
		remarks = append(remarks, chat.Markup(c.Harm()))
	}
	if c.NPC && d < essentials {
		remarks = append(remarks, chat.Format("%s NPC", cmp.Or(seat.Style, "GM's")))
	}
	// Left to itself, an NPC is on the side of the NPCs, which goes without saying.
	if (seat.Faction != "" || s.Scene.Kind == scene.Combat && (!c.NPC || !seat.Drives())) && d < noFaces {
		remarks = append(remarks, chat.Format("%s", d.name(s.Field().Side(seat))))
	}
	ride := chat.Format("%s %d/%d", d.name(c.Vehicle.Name), c.Vehicle.Speed, c.Vehicle.Maneuver)
	if !seat.Drives() {
		ride = chat.Format("with %s", d.name(s.Cast.Get(seat.With).Name))
	}
	p.line("**%s**%s · Driving %s · Health %s · %s", d.name(c.Name), aside(remarks), score(c, fury.Driving), score(c, fury.Health), ride)
}

// score shows a pool, and its rating too unless the two are equal.
func score(c *sheet.Character, a fury.Ability) chat.Markup {
	if c.Pool(a) == c.Rating(a) {
		return chat.Number(c.Pool(a))
	}
	return chat.Format("%s/%d", chat.Number(c.Pool(a)), c.Rating(a))
}

func (p *page) closedLobby(s table.Seen, d detail) {
	p.line("### %s %s", emblem(s.Scene.Kind), s.Scene.Name)
	p.put(s.Scene.Describe())
	p.list("-# The lobby is closed. In it:", d.names(s, s.Scene.Seats))
}

// RidePanel asks whom to ride with.
func RidePanel(s table.Seen, drivers []*scene.Seat) []chat.Message {
	var p page
	p.put("Whom do you ride with? A passenger seals no orders, and shares the vehicle's fate.")
	p.menu(inRound(s, button.Ride), "Choose a driver", false, seatChoices(s, drivers, 0))
	return p.messages()
}

// LeavePanel asks which of several entrants leaves.
func LeavePanel(s table.Seen, seats []*scene.Seat) []chat.Message {
	var p page
	p.put("Who leaves? A driver takes their passengers along.")
	p.menu(inRound(s, button.Leave), "Who leaves", false, seatChoices(s, seats, 0))
	return p.messages()
}

// The settings that have a menu of their own.
const (
	StakesMenu  = "adrenaline"
	SavesMenu   = "saves"
	AttacksMenu = "attacks"
	TerrainMenu = "terrain"
)

// SettingsPanel shows a scene's settings, with the means to change them.
func SettingsPanel(s table.Seen) []chat.Message {
	var p page
	sc := s.Scene
	p.line("### Settings of %s", sc.Name)
	p.put(sc.Describe())
	menu := func(setting, current string, labelsAndValues ...string) {
		id := inRound(s, button.Settings)
		id.Word = setting
		var choices []chat.Choice
		for pair := range slices.Chunk(labelsAndValues, 2) {
			choices = append(choices, choice(pair[0], pair[1], pair[1] == current))
		}
		p.menu(id, "Change "+setting, false, choices)
	}
	if sc.Kind != scene.Combat {
		menu(StakesMenu, string(sc.Stakes), "Adrenaline off", "off", "Adrenaline: a failed save is a setback", "setback", "Adrenaline: a failed save is a crash", "crash")
		menu(AttacksMenu, strconv.FormatBool(sc.Attacks), "No attacks", "false", "Attacks allowed", "true")
	}
	if sc.Stakes != scene.Off {
		menu(SavesMenu, string(sc.Terms.Kind), "Saves by Driving test", "driving", "Saves by Hard City check", "check", "Saves by the GM's word", "gm")
	}
	if sc.Kind == scene.Chase {
		menu(TerrainMenu, string(sc.Terrain), "Open terrain: Speed counts", "open", "Normal terrain", "normal", "Cramped terrain: Maneuver counts", "cramped")
	}
	buttons := []chat.Button{key("Name, numbers and deadline", chat.Blue, inRound(s, button.Amend))}
	if !sc.Underway() && len(sc.Seats) > 0 {
		remove := inRound(s, button.Leave)
		remove.Flag = true
		buttons = append(buttons, key("Remove an entrant", chat.Grey, remove))
	}
	p.buttons(buttons...)
	return p.messages()
}

// SettingsForm holds the settings that are typed. Its fields are named as the
// options of /scene settings.
func SettingsForm(s table.Seen) chat.Form {
	sc := s.Scene
	field := func(name, label, value string) chat.Field {
		return chat.Field{Name: name, Label: label, Value: value, MaxLength: 100}
	}
	fields := []chat.Field{field("name", "Name", sc.Name)}
	switch sc.Kind {
	case scene.Race:
		fields = append(fields, field("length", "Track length (5 is a drag, 20 cross-country)", strconv.Itoa(sc.Length)))
	case scene.Chase:
		fields = append(fields, field("lead", "Starting Lead", strconv.Itoa(sc.Lead)))
	}
	if sc.Kind != scene.Combat && !sc.Underway() {
		fields = append(fields, field("difficulty", "Starting Difficulty", strconv.Itoa(sc.Opening)))
	}
	deadline, saves := "none", string(sc.Terms.Kind)
	if sc.Deadline != 0 {
		deadline = clock.Words(sc.Deadline.Duration())
	}
	if sc.Terms.Kind == journal.ByDice {
		saves = sc.Terms.Throw.String()
	}
	fields = append(fields, field("deadline", "Time for a round (90s, 24h, or none)", deadline), field("saves", "Saves (driving, check, gm, or 2d6+1 vs 8)", saves))
	return chat.Form{ID: inRound(s, button.Amend).String(), Title: "Settings", Fields: fields}
}
