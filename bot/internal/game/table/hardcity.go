package table

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// Noir returns the means to play Hard City in this action.
func (a *Action) Noir() noir.Play {
	return noir.Play{Table: noirTable{a}, Board: &a.Board, Cast: &a.Cast, User: a.User.ID, Log: &a.Log}
}

// noirTable is an Action as a noir.Table.
type noirTable struct{ *Action }

func (t noirTable) CharacterOrNew(ref sheet.Ref) (*sheet.Character, error) {
	return t.Roster().characterOrNew(ref)
}
func (t noirTable) Enrol(c *sheet.Character) error { return t.Roster().enrol(c) }
func (t noirTable) Actor() string                  { return t.actor() }
func (t noirTable) NewID() int                     { return t.newID() }
func (t noirTable) Builder() *noir.Builder         { return t.table.secrets.Builders[t.User.ID] }

func (t noirTable) KeepBuilder(b *noir.Builder) {
	s := &t.table.secrets
	if delete(s.Builders, t.User.ID); b == nil {
		return
	}
	if s.Builders == nil {
		s.Builders = map[chat.UserID]*noir.Builder{}
	}
	b.ID, s.Builders[t.User.ID] = t.stamp, b
}

func (t noirTable) Answer(b *noir.Builder) (func(hardcity.Outcome), error) {
	switch {
	case b.Save != 0:
		save, err := t.Mayhem().answering(sheet.Ref{}, b.Save)
		return func(o hardcity.Outcome) { t.play().SaveByCheck(save, o) }, err
	case b.Ask != 0:
		return nil, t.Requests().markAnswered(b.Ask, b.Character)
	}
	return nil, nil
}

// NewScene clears what belongs to a scene of Hard City: tags, trackers, initiative,
// requests, and the threats that are out or came as a group. Any other stays, for another day.
func (a GM) NewScene() error {
	if err := a.CheckGMIfAny("deed.new_scene"); err != nil {
		return err
	}
	var gone []string
	for _, c := range noir.Threats(a.Regulars()) {
		if !c.TakenOut && (!c.Extra || c.Unmet()) {
			continue
		}
		a.discard(c)
		if !c.Unmet() {
			gone = append(gone, c.Name)
		}
	}
	a.Board, a.Asks = noir.Board{Clues: a.Clues}, nil
	a.Log.Note(journal.TypeNoir, "board.new_scene").Postscript = words.If(len(gone) > 0, "board.threats_gone", gone)
	return nil
}
