package table

import (
	"cmp"
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// brace is a secret instruction to roll a character's saves at once. It lasts
// for the scene, while the same user plays the character.
type brace struct {
	By   chat.UserID `json:"by"`
	Most int         `json:"most"`
}

// Brace has a participant's saves rolled at once, spending up to most on each, or
// with off waits for them again. With no most, it spends what makes a save certain.
func (a Saves) Brace(ref sheet.Ref, most *int, off bool) error {
	seat, err := a.Seat(ref, a.MayBrace)
	if err != nil {
		return err
	}
	name := a.Cast.Get(seat.Character).Name
	if off {
		if most != nil {
			return refusal.Illegal.Say("brace.off_alone")
		}
		if a.braces[seat.Character].By == a.User.ID {
			delete(a.braces, seat.Character)
		}
		a.tell("brace.off", name)
		return nil
	}
	b := brace{By: a.User.ID, Most: *cmp.Or(most, new(sheet.MaxScore))}
	a.braces[seat.Character] = b
	a.Told = append(a.Told, BraceWords(name, b.Most), words.Say("brace.hint"))
	return refusal.Range("what.brace", b.Most, 0, sheet.MaxScore)
}

// BraceWords says how someone is braced.
func BraceWords(name string, most int) words.Phrase {
	if most == sheet.MaxScore {
		return words.Say("brace.sure", name)
	}
	return words.Say("brace.set", name, most)
}

// MayBrace refuses a seat whose saves are not the visitor's own to make.
func (v Visitor) MayBrace(seat *scene.Seat) error {
	switch c := v.Cast.Get(seat.Character); {
	case !v.runs(v.User.ID, c):
		return refusal.Forbidden.Say("brace.not_yours", c.Name)
	case seat.Auto():
		return errSelfActing(v.Scene, c)
	}
	return v.Running(seat)
}

// keepBraces drops those whose scene is over, or whose character has changed hands.
func (a Saves) keepBraces() {
	maps.DeleteFunc(a.braces, func(id sheet.ID, b brace) bool {
		return !a.seated(id) || !a.runs(b.By, a.Cast.Get(id))
	})
}

// rollUnattended rolls the open saves of those who are braced or else away, and
// reports whether there were any.
func (a Saves) rollUnattended() (rolled bool) {
	a.keepBraces()
	for _, save := range slices.Clone(a.Scene.Saves) {
		switch b, braced := a.braces[save.Target]; {
		case a.Scene.OpenSave(save.ID) == nil: // it lapsed with a crash
		case braced && save.Kind != journal.ByWord:
			a.play().Brace(save, b.Most)
			rolled = true
		case a.Scene.Seat(save.Target).Absent():
			a.play().DefaultSave(save)
			rolled = true
		}
	}
	return rolled
}
