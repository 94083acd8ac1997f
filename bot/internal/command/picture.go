package command

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// draw gives an encoded picture.Spec as a reply's files. The text says it all, so a failure is only logged.
func (r *request) draw(spec []byte) []chat.File {
	file, err := r.Referee.Draw(r.ctx, spec)
	if err != nil {
		r.Log.Error("could not draw a picture", "table", r.table, "err", err)
		return nil
	}
	return []chat.File{file}
}

// illustrate draws the pictures that a reply's messages describe.
func illustrate(r *request, reply *chat.Reply) {
	attach := func(m *chat.Message) {
		if m.Picture != nil {
			m.Files = append(m.Files, r.draw(m.Picture)...)
		}
	}
	attach(&reply.Message)
	for i := range reply.Asides {
		attach(&reply.Asides[i])
	}
}
