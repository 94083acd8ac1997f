package table

import (
	"time"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// replayGap is the least time between two of a table's replays, which are slow to draw.
const replayGap = time.Minute

// AllowReplay refuses a replay that comes too soon after the last.
func (a Timer) AllowReplay() error {
	if next := a.Replayed.Add(replayGap); a.Log.Now.Before(next) {
		return refusal.Limit.Say("replay.too_soon", next)
	}
	a.Replayed = a.Log.Now.UTC()
	return nil
}
