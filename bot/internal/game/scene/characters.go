package scene

import (
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// References returns every place where the scene holds a character's id, so
// that a character can be given another. The scene may be nil.
func (s *Scene) References() (ids []*sheet.ID) {
	if s == nil {
		return nil
	}
	for _, seat := range s.Seats {
		ids = append(ids, &seat.Character, &seat.With, &seat.Follows, &seat.FirstFollows)
	}
	for _, pool := range s.Pools {
		for i := range pool.Members {
			ids = append(ids, &pool.Members[i])
		}
	}
	for _, save := range s.Saves {
		ids = append(ids, &save.Target, &save.Leap)
	}
	return ids
}
