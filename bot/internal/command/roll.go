package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

func rollCommand() command {
	return command{
		name: "roll", anywhere: true, run: rollDice, options: []option{text("dice").required().suggesting(recentRolls), reason(), audience()},
		buttons: map[button.Verb]handler{button.See: seeRoll},
	}
}

// recentRolls offers the asker's latest rolls. What they have typed comes first, or
// sending "d20" would pick an earlier "d20+5".
func recentRolls(r *request, s table.Seen) []chat.Choice {
	sofar := chat.Clean(r.text("dice"))
	if sofar == "" {
		return named(s.RecentRolls...)
	}
	if chat.Length(sofar) > chat.MaxChoiceText {
		return nil
	}
	others := slices.DeleteFunc(s.RecentRolls, func(dice string) bool { return dice == sofar })
	return named(append([]string{sofar}, others...)...)
}

func audience() option {
	return text("to").oneOf("table", string(journal.ToGM), string(journal.ToSelf))
}

// to is whom a roll is for.
func (o options) to() journal.Audience {
	if to := journal.Audience(o.text("to")); to == journal.ToGM || to == journal.ToSelf {
		return to
	}
	return journal.ToTable
}

// roll runs a roll's action. The reply is public only if the roll is for the table.
func (r *request) roll(do func(*table.Action) error) (chat.Reply, error) {
	if r.tableless() {
		return rollWithoutTable(r, do)
	}
	if r.to() != journal.ToTable {
		return r.act(do)
	}
	return r.announce(do)
}

func rollDice(r *request) (chat.Reply, error) {
	return r.roll(func(a *table.Action) error { return a.Dice().Roll(r.text("dice"), r.text("for"), r.to()) })
}

// seeRoll shows a GM all of an entry, and its maker a roll to the GM.
func seeRoll(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		e, err := r.Referee.Entry(r.ctx, s, int64(r.id.N))
		if err != nil {
			return nil, err
		}
		if screened, ok := e.(*journal.Screened); !s.IsGM() && (!ok || screened.Behind() == nil) {
			return nil, refusal.Forbidden.Say("roll.not_yours")
		}
		return view.Event(r.lang, e), nil
	})
}
