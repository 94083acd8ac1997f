package command

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

// These keep Hard City's board: its threats, scene tags and trackers.

func addThreat(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error {
		return a.Board().Threaten(table.Threat{Name: r.text("name"), Tags: r.text("tags"), Grit: r.optional("grit"), Count: r.optional("count"), Hidden: r.optionalFlag("hidden")})
	})
}

func showBoard(r *request) (chat.Reply, error) {
	if r.flag("new_scene") {
		return newScene(r)
	}
	return r.show(func(s table.Seen) ([]chat.Message, error) { return view.Board(r.lang, s), nil })
}

func newScene(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Board().NewScene() })
}

func tick(r *request) (chat.Reply, error) {
	return r.actAndShow(func(a *table.Action) error { return a.Noir().Tick(r.chosen(), r.id.Word == view.TickSuccess) }, view.Board)
}

// changeOrList changes the scene's tags or trackers if it is given a name, and otherwise lists them.
func changeOrList(r *request, change func(*table.Action) error) (chat.Reply, error) {
	switch {
	case r.has("name"):
		return r.announce(change)
	case r.flag("remove") || r.has("successes") || r.has("failures") || r.has("tick"):
		return chat.Reply{}, refusal.Unreadable.Say("board.which")
	}
	return r.show(func(s table.Seen) ([]chat.Message, error) { return view.TagsAndTrackers(r.lang, s), nil })
}

func sceneTag(r *request) (chat.Reply, error) {
	return changeOrList(r, func(a *table.Action) error { return a.Noir().Tag(r.text("name"), r.flag("remove")) })
}

func tracker(r *request) (chat.Reply, error) {
	return changeOrList(r, func(a *table.Action) error {
		if r.flag("remove") {
			return a.Noir().CloseTracker(r.text("name"))
		}
		if r.has("tick") {
			return a.Noir().Tick(r.text("name"), r.text("tick") == view.TickSuccess)
		}
		return a.Noir().OpenTracker(r.text("name"), r.optional("successes"), r.optional("failures"))
	})
}
