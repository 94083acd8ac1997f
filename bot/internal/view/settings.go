package view

import (
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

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
			p.menu(id, placeholder, entries)
		}
	}
	as := func(value string, label words.Key) entry { return choice(words.Say(label), value, false) }
	menu(scene.StakesOption, "settings.stakes_menu", string(sc.Stakes),
		as("off", "settings.stakes_off"), as("setback", "settings.stakes_setback"), as("crash", "settings.stakes_crash"))
	menu(scene.AttacksOption, "settings.attacks_menu", strconv.FormatBool(sc.Attacks),
		as("false", "settings.attacks_off"), as("true", "settings.attacks_on"))
	if sc.Stakes != scene.Off {
		menu(scene.SavesOption, "settings.saves_menu", string(sc.Terms.Kind),
			as("driving", "settings.saves_test"), as("check", "settings.saves_check"), as("gm", "settings.saves_word"))
	}
	menu(scene.TerrainOption, "settings.terrain_menu", string(sc.Terrain),
		as("open", "settings.terrain_open"), as("normal", "settings.terrain_normal"), as("cramped", "settings.terrain_cramped"))
	buttons := []control{labelled("button.amend", chat.Blue, inRound(s, button.Amend))}
	if !sc.Underway() && len(sc.Seats) > 0 {
		remove := inRound(s, button.Leave)
		remove.Flag = true
		buttons = append(buttons, labelled("button.remove_entrant", chat.Grey, remove))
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

// Setup shows a table's settings.
func Setup(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.line("setup.heading")
	p.put(words.If(len(s.GMs) > 0, "lobby.gm", s.GMs))
	p.put(words.If(len(s.GMs) == 0, "setup.no_gm"))
	p.put(s.Describe())
	p.line("setup.hint")
	return p.messages()
}
