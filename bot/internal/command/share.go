package command

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

// share posts what render makes of the table as its public sees it, whoever asks.
func (r *request) share(render func(*lang.Language, table.Seen) ([]chat.Message, *picture.Spec, error)) (chat.Reply, error) {
	public := r.visit()
	public.User = chat.User{}
	seen, err := r.Referee.Look(r.ctx, public)
	if err := cmp.Or(err, r.checkPostable()); err != nil {
		return chat.Reply{}, err
	}
	messages, spec, err := render(referee.LanguageOf(seen.Open), seen)
	if err != nil {
		return chat.Reply{}, err
	}
	letters := make([]chat.Letter, len(messages))
	for i, m := range messages {
		letters[i].Message = view.WithoutOutsiders(referee.LanguageOf(seen.Open), seen, m)
		letters[i].Picture = m.Picture
	}
	if spec != nil {
		letters[len(letters)-1].Picture = spec.Encode()
	}
	return update(view.Say(r.lang, "reply.posted", r.table)), r.Referee.Share(r.ctx, r.visit(), letters)
}

func replay(r *request) (chat.Reply, error) {
	return r.share(func(l *lang.Language, s table.Seen) ([]chat.Message, *picture.Spec, error) {
		reveals, err := r.Referee.History().Reveals(r.ctx, s, int64(r.id.N), picture.MaxReveals)
		if err != nil || len(reveals) == 0 {
			return nil, nil, cmp.Or(err, refusal.Illegal.Say("replay.none"))
		}
		// The visit has no id, which is kept for the commit that posts.
		if _, err := r.commit(referee.Visit{Table: r.table, User: r.User}, func(a *table.Action) error { return a.Timer().AllowReplay() }); err != nil {
			return nil, nil, err
		}
		messages, spec := view.Replay(l, reveals)
		return messages, spec, nil
	})
}
