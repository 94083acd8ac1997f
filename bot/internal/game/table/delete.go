package table

import (
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Deletable returns a character that the visitor may delete now.
func (v Visitor) Deletable(ref sheet.Ref) (*sheet.Character, error) {
	c, err := v.Character(ref)
	if err != nil {
		return nil, err
	}
	if v.needs(v.Scene.Seat(c.ID)) {
		return nil, refusal.Illegal.Say("character.delete_in_scene", c.Name, v.Scene.Kind)
	}
	return c, v.checkNotAt(v.protectedElsewhere(c), c, "campaign.do_it_there")
}

// Delete removes a character.
func (a Roster) Delete(ref sheet.Ref) error {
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
	a.dismissExtras()
	a.Log.Announce(journal.TypeCharacter, words.Sentences(words.Say("character.deletes", a.actor(), c.Name), stranded)).Naming(c)
	return nil
}
