package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Deletable returns a character that the visitor may delete now.
func (v Visitor) Deletable(ref sheet.Ref) (*sheet.Character, error) {
	c, err := v.Character(ref)
	if err == nil && (v.inScene(c) || (v.Scene.Underway() && slices.Contains(v.Scene.Runners(), v.Scene.Seat(c.ID)))) {
		err = refusal.Illegal.Say("character.delete_in_scene", c.Name, v.Scene.Kind)
	}
	if err == nil {
		err = v.checkIdle(c)
	}
	return c, err
}

// Delete removes a character.
func (a Sheets) Delete(ref sheet.Ref) error {
	c, err := a.Deletable(ref)
	if err != nil {
		return err
	}
	stranded := words.Phrase{}
	if a.Scene.Live() {
		if riders := a.Scene.Where(func(s *scene.Seat) bool { return s.Running() && s.With == c.ID }); len(riders) > 0 {
			stranded = words.Say("character.strands", a.Field().Names(riders))
		}
	}
	a.discard(c)
	a.Lobby().dismissExtras()
	a.Log.Announce(journal.TypeCharacter, words.Sentences(words.Say("character.deletes", a.actor(), c.Name), stranded)).Naming(c)
	return nil
}

// discard removes a character from the table, and from the cast.
func (a Sheets) discard(c *sheet.Character) {
	if a.remove(c); c.Shared != 0 {
		a.Campaign().draft().Remove(c.Shared)
	}
}
