package command

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

// A file can hold characters that wait for a player. Someone who has no character
// is offered those before Jehu makes them a ready-made one.

// offeringCharacters is a handler that first offers such a character or, failing
// that, one from the thread's parent.
func offeringCharacters(missing lack, h handler) handler {
	otherwise := offeringParents(missing, h)
	return func(r *request) (chat.Reply, error) {
		if r.far() || r.tableless() || r.has("character") {
			return otherwise(r)
		}
		here, err := r.look()
		if err != nil || missing(r, here) == nil || len(here.Pregens()) == 0 || (r.id.Epoch != 0 && r.id.Epoch != here.Epoch) {
			return otherwise(r)
		}
		id := button.ID{Verb: button.Take, Table: r.table, Epoch: here.Epoch, Word: afterOffer(r)}
		return private(view.OfferPregens(r.lang, here, id)), nil
	}
}

// takePregen makes the offer, or answers it and then does what was first asked for.
func takePregen(r *request) (chat.Reply, error) {
	if r.id.Who == 0 && !r.id.Flag {
		return r.show(func(s table.Seen) ([]chat.Message, error) { return view.OfferPregens(r.lang, s, r.id), s.CheckTaker() })
	}
	outcome, err := r.commit(r.visit(), func(a *table.Action) (err error) {
		if r.id.Flag {
			_, err = a.Roster().ReadyMade()
		} else {
			err = a.Roster().Take(r.id.Who)
		}
		// The character is theirs even if the lobby has closed meanwhile.
		if err != nil || (r.id.Word != thenJoin && r.id.Word != thenRun) || a.Epoch != r.id.Epoch {
			return err
		}
		return a.Lobby().Join(joiningAfter(r.id.Word))
	})
	if err != nil {
		return chat.Reply{}, err
	}
	own := outcome.Seen.CharacterOf(r.User.ID)
	if taken := outcome.Seen.Cast.Get(r.id.Who); taken != nil {
		own = taken
	}
	messages := view.Sheet(r.lang, outcome.Seen, own.ID)
	if r.id.Word == thenRepeat {
		messages = append(messages, view.Say(r.lang, "borrow.done", own.Name)...)
	}
	return update(append(messages, view.OfferToBring(r.lang, r.table, outcome.KeptHere)...)), nil
}
