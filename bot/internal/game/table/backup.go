package table

import (
	"github.com/jehu/jehu/bot/internal/game/journal"
)

// lostIDs is more ids than a table gives out between two backups.
const lostIDs = 100_000

// ComeBack deals with a table that a backup has brought back. One with a scene
// open is told at once, and any other when it is next used.
func (a Records) ComeBack() {
	// The channel may hold buttons with ids that were given out after the backup.
	a.Serial += lostIDs
	a.Restored = true
	if a.Scene.Live() {
		a.announceRestore()
	}
}

func (a Records) announceRestore() {
	a.Restored = false
	a.Log.Note(journal.TypeClock, "restore.notice")
	a.Repost = a.Scene.Live()
	if !a.Scene.Underway() {
		return
	}
	a.round.timer.resetDeadline()
	a.Log.Note(journal.TypeClock, "restore.round", a.Scene.Name, a.Scene.Round)
	a.round.timer.pingAwaited("clock.still_waiting")
}
