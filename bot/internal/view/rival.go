package view

import (
	"math"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/driver"
)

// RivalPanel offers a rival who has just been seated each of the styles.
func RivalPanel(l *lang.Language, s table.Seen, seat *scene.Seat) []chat.Message {
	p := page{lang: l}
	seated := words.Key("on_foot.rival_seated")
	if s.Scene.Traits().Vehicles {
		seated = "rival.seated"
	}
	p.line(seated, s.Field().Who(seat).Name, words.Term("style", string(seat.Style)))
	p.line("rival.styles")
	var buttons []control
	for _, style := range driver.Styles() {
		id := inRound(s, button.Rival)
		id.Who, id.Word = seat.Character, string(style)
		buttons = append(buttons, toggle(words.Term("style_button", id.Word), style == seat.Style, id))
	}
	p.buttons(buttons...)
	return p.messages()
}

// Odds gives each driver's chance of winning, and what that assumes.
func Odds(l *lang.Language, s table.Seen, odds driver.Odds) []chat.Message {
	p := page{lang: l}
	p.line("odds.heading", s.Scene.Name)
	for i, seat := range s.Scene.Drivers() {
		p.line("odds.entry", s.Field().Who(seat).Name, int(math.Round(100*odds.Wins[i])))
	}
	p.put(words.If(odds.NoWinner >= 0.005, "odds.nobody", int(math.Round(100*odds.NoWinner))))
	p.line("odds.rounds", odds.Rounds)
	p.line("line.small", words.Sentences(words.Say("odds.assumes", odds.Races),
		words.If(s.Scene.Traits().Runner, "odds.pursuers"), words.If(odds.AcesAsSteady, "odds.aces")))
	return p.messages()
}
