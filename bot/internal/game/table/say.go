package table

import (
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Say makes an in-character post. A GM who names nobody, and has no character, narrates.
func (a Sheets) Say(ref sheet.Ref, text string) error {
	text, err := a.Narration(text)
	if err != nil {
		return err
	}
	if text == "" {
		return refusal.Unreadable.Say("prose.blank", words.Key("what.narration"))
	}
	e := &journal.Say{Narration: text}
	if ref != (sheet.Ref{}) || a.CharacterOf(a.User.ID) != nil {
		c, err := a.Character(ref)
		if err != nil {
			return err
		}
		e.Name = c.Name
		a.Show(c)
	} else if !a.IsGM() {
		e.Name = a.actor()
	}
	a.Log.Add(journal.TypeSay, e)
	return nil
}

// Retell adds narration to the reveal of a round that is over.
func (a Sheets) Retell(round int, text string) error {
	if !a.Sits() {
		return refusal.Forbidden.Say("say.stranger")
	}
	var ref sheet.Ref
	for _, c := range a.Cast.Of(a.User.ID) {
		if a.Scene.Seat(c.ID) != nil && (ref.ID == 0 || c.Active) {
			ref.ID = c.ID
		}
	}
	err := a.Say(ref, text)
	if err == nil {
		a.Log.Events[len(a.Log.Events)-1].(*journal.Say).Round = round
	}
	return err
}
