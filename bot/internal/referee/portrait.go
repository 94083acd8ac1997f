package referee

import (
	"bytes"
	"context"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/view/picture"
	"github.com/jehu/jehu/store"
)

// Portraits reads stored portraits. One that can't be read is nil, since a picture can do without.
func (r *Referee) Portraits(ctx context.Context) portrait.Source {
	return func(id portrait.ID) portrait.Picture {
		stored, err := r.cfg.Store.File(ctx, string(id))
		if err != nil {
			r.cfg.Log.Error("could not read a portrait", "err", err)
		}
		return stored
	}
}

// Draw draws an encoded picture.Spec, with the stored portraits that it names.
func (r *Referee) Draw(ctx context.Context, spec []byte) (chat.File, error) {
	return picture.Draw(spec, r.Portraits(ctx))
}

// portraitKey begins a portrait's id in any stored JSON. Quotes in users' words are
// escaped, so they can't pass for it.
var portraitKey = []byte(`"portrait":"`)

// portraitsIn lists the portraits that a document or an undo step refers to. Whatever
// holds a portrait.ID under that key keeps its picture stored, with no more code.
func portraitsIn(stored []byte) (ids []string) {
	for {
		_, rest, found := bytes.Cut(stored, portraitKey)
		if !found {
			slices.Sort(ids)
			return slices.Compact(ids)
		}
		var id []byte
		id, stored, _ = bytes.Cut(rest, []byte(`"`))
		ids = append(ids, string(id))
	}
}

// keepPortraits tells the store which portraits a commit brings, and which its documents and undo steps use.
func keepPortraits(changes []store.Change, brought []portrait.Picture) {
	changes[0].Files = map[string][]byte{}
	for _, p := range brought {
		changes[0].Files[string(p.ID())] = p
	}
	for i := range changes {
		changes[i].Uses, changes[i].UndoUses = portraitsIn(changes[i].Body), portraitsIn(changes[i].PushUndo)
	}
}
