package command

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// withPortrait is a handler that first takes in the request's portrait option, if
// it has one. Decoding takes much memory, so that waits its turn with other heavy work.
func withPortrait(h handler) handler {
	shrink := func(r *request) (chat.Reply, error) {
		upload := r.Files["portrait"]
		data, err := r.Fetch(r.ctx, upload, portrait.MaxUpload)
		if err != nil {
			return chat.Reply{}, err
		}
		small, err := portrait.Shrink(upload.Name, data)
		r.portraits = []portrait.Picture{small}
		return chat.Reply{}, err
	}
	return func(r *request) (chat.Reply, error) {
		if !r.has("portrait") {
			return h(r)
		}
		if r.flag("remove_portrait") {
			return chat.Reply{}, refusal.Ambiguous.Say("portrait.both")
		}
		if _, err := heavy(shrink)(r); err != nil {
			return chat.Reply{}, err
		}
		return h(r)
	}
}

// newPortrait is nil if the request leaves a character's portrait as it is, and empty if it removes it.
func newPortrait(r *request) *portrait.ID {
	switch {
	case r.has("portrait"):
		return new(r.portraits[0].ID())
	case r.flag("remove_portrait"):
		return new(portrait.ID)
	}
	return nil
}
