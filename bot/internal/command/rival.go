package command

import (
	"cmp"
	"math/rand/v2"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/view"
)

// addRival seats a rival. Its button then offers the styles, each of which comes back here.
func addRival(r *request) (chat.Reply, error) {
	id := r.id.Who
	return r.actAndShow(r.inRound(func(a *table.Action) error {
		if seat := a.Scene.Seat(id); seat != nil && string(seat.Style) == r.id.Word {
			return nil
		} else if id != 0 {
			return a.Lobby().Restyle(r.who(), r.id.Word)
		}
		err := a.Lobby().AddRival()
		if err == nil {
			id = a.Scene.Seats[len(a.Scene.Seats)-1].Character
		}
		return err
	}), func(l *lang.Language, s table.Seen) []chat.Message { return view.RivalPanel(l, s, s.Scene.Seat(id)) })
}

func showOdds(r *request) (chat.Reply, error) {
	return r.showInRound(func(s table.Seen) ([]chat.Message, error) {
		if err := cmp.Or(s.CheckLive(), s.CheckGM("deed.odds")); err != nil {
			return nil, err
		}
		odds, err := s.Field().Odds(rand.New(rand.NewPCG(uint64(r.ID), 0)))
		if err != nil {
			return nil, err
		}
		return view.Odds(r.lang, s, odds), nil
	})
}
