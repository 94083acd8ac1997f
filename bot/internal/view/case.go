package view

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These close a case of the notebook, and offer what follows.

// ConfirmClose asks before a case is closed.
func ConfirmClose(l *lang.Language, s table.Seen, c notebook.Case) []chat.Message {
	id := notebookID(s.Channel, CloseCase, 0)
	id.N, id.Flag = CaseKey(c.Name), true
	secrets := len(notebook.Where(c.Open(), func(e notebook.Entry) bool { return e.Secret }))
	return Confirm(l, id, words.Sentences(words.Say("case.question", journal.CaseName(c.Name)), words.If(secrets > 0, "case.secrets_stay", secrets)))
}

// Downtime offers what follows a closed case.
func Downtime(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.line("case.downtime")
	var controls []control
	if s.PlayersNeedRefresh() {
		controls = append(controls, labelled("button.refresh_players", chat.Grey, notebookID(s.Channel, RefreshAll, 0)))
	}
	controls = append(controls, labelled("button.heal_players", chat.Grey, notebookID(s.Channel, HealAll, 0)))
	if len(s.PlayersFuries()) > 0 {
		controls = append(controls, labelled("button.award", chat.Grey, notebookID(s.Channel, AwardPoints, 0)))
	}
	p.buttons(controls...)
	return p.messages()
}

// AwardForm asks for the options of /gm award.
func AwardForm(l *lang.Language, id button.ID) chat.Form {
	return chat.Form{ID: id.String(), Title: l.Label("button.award"), Fields: []chat.Field{
		{Name: "points", Label: l.Label("award.form_points"), Placeholder: "2", Required: true},
		{Name: "who", Label: l.Label("award.form_who")},
	}}
}
