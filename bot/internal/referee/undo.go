package referee

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// LastStep returns what an undo would take back, or nil.
func (r *Referee) LastStep(ctx context.Context, channel chat.ChannelID) (*table.Step, error) {
	body, err := r.cfg.Store.TopUndo(ctx, tableKey(channel))
	if err != nil || body == nil {
		return nil, err
	}
	step := new(table.Step)
	return step, json.Unmarshal(body, step)
}

// Undo takes back the last step, provided that it is still the one with that Key.
func (r *Referee) Undo(ctx context.Context, v Visit, key int64) (Outcome, error) {
	return r.play(ctx, v, func(m *move) error {
		step, err := r.LastStep(ctx, v.Table)
		if err := cmp.Or(err, m.action.CheckUndo(step)); err != nil {
			return err
		}
		if step.Key() != key {
			return refusal.Stale.Say("undo.stale")
		}
		m.skipUndo = true
		m.change.PopUndo, m.change.Undone = true, step.Seqs
		return m.action.Undoer().Undo(step)
	})
}
