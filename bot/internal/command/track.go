package command

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

func trackCommand() command {
	return command{
		name: "track",
		subs: []command{
			sub("save", saveTrack, text("name").required().suggesting(orTyped(savedTracks)), integer("length"), integer("difficulty"), text("features")),
			sub("list", listTracks),
			sub("delete", deleteTrack, text("name").required().suggesting(savedTracks)),
		},
	}
}

func savedTracks(_ *request, s table.Seen) []chat.Choice { return named(s.SavedTracks().Names()...) }

func saveTrack(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error {
		return a.Settings().SaveTrack(table.TrackChange{Name: r.text("name"), Length: r.optional("length"), Difficulty: r.optional("difficulty"), Features: r.text("features")})
	})
}

func listTracks(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) { return view.Tracks(r.lang, s), nil })
}

func deleteTrack(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Settings().DeleteTrack(r.text("name")) })
}
