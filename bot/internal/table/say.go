package table

import (
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/words"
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
	if ref != (sheet.Ref{}) || a.Cast.Active(a.User.ID) != nil {
		c, err := a.Character(ref)
		if err != nil {
			return err
		}
		e.Name, c.Offstage = c.Name, false
	} else if !a.IsGM() {
		e.Name = a.actor()
	}
	a.Log.Add(journal.TypeSay, e)
	return nil
}
