package referee

import (
	"context"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

// Draw draws an encoded picture.Spec, with the stored portraits that it names.
func (r *Referee) Draw(ctx context.Context, spec []byte) (chat.File, error) {
	return picture.Draw(spec, func(id portrait.ID) portrait.Picture {
		stored, _ := r.cfg.Store.File(ctx, string(id)) // A picture can do without.
		return stored
	})
}
