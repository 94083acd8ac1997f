package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// How many rolls are remembered for /roll to suggest.
const (
	recentRollsEach = 10
	recentRollsAll  = 100
)

// recentRoll is dice as someone typed them.
type recentRoll struct {
	By   chat.UserID `json:"by"`
	Dice string      `json:"dice"`
}

// recentRolls are a table's, newest first. Copies of a table share the list, so it is never changed in place.
type recentRolls []recentRoll

// with puts a roll first. One that is too long to be a suggestion is not kept.
func (rolls recentRolls) with(latest recentRoll) recentRolls {
	if chat.Length(latest.Dice) > chat.MaxChoiceText {
		return rolls
	}
	kept, own := recentRolls{latest}, 1
	for _, r := range rolls {
		if r == latest || r.By == latest.By && own == recentRollsEach {
			continue
		}
		if r.By == latest.By {
			own++
		}
		kept = append(kept, r)
	}
	return kept[:min(len(kept), recentRollsAll)]
}

func (rolls recentRolls) without(user chat.UserID) recentRolls {
	return slices.DeleteFunc(slices.Clone(rolls), func(r recentRoll) bool { return r.By == user })
}

func (rolls recentRolls) of(user chat.UserID) (dice []string) {
	for _, r := range rolls {
		if r.By == user {
			dice = append(dice, r.Dice)
		}
	}
	return dice
}

func (rolls recentRolls) users() (users []chat.UserID) {
	for _, r := range rolls {
		users = append(users, r.By)
	}
	return users
}
