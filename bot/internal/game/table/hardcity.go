package table

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/rules/hardcity"
)

// noirTable is what Hard City is given of an action.
type noirTable struct {
	scope
	roster   Roster
	saves    Saves
	requests Requests
	builders map[chat.UserID]*noir.Builder
	// stamp is the request's id, which a new builder takes for its own.
	stamp chat.Snowflake
}

func (t noirTable) CharacterOrNew(ref sheet.Ref) (*sheet.Character, error) {
	return t.roster.characterOrNew(ref)
}
func (t noirTable) Enrol(c *sheet.Character) error { return t.roster.enrol(c) }
func (t noirTable) Actor() string                  { return t.actor() }
func (t noirTable) NewID() int                     { return t.newID() }
func (t noirTable) Builder() *noir.Builder         { return t.builders[t.User.ID] }

func (t noirTable) KeepBuilder(b *noir.Builder) {
	if b == nil {
		delete(t.builders, t.User.ID)
		return
	}
	b.ID = t.stamp
	t.builders[t.User.ID] = b
}

func (t noirTable) Answer(b *noir.Builder) (func(hardcity.Outcome), error) {
	switch {
	case b.Save != 0:
		save, err := t.saves.answering(sheet.Ref{}, b.Save)
		return func(o hardcity.Outcome) { t.play().SaveByCheck(save, o) }, err
	case b.Ask != 0:
		return nil, t.requests.markAnswered(b.Ask, b.Character)
	}
	return nil, nil
}
