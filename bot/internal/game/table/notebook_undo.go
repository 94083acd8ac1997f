package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
)

// Noted is what an action did to the table's notebook, and to its campaign's.
type Noted struct {
	Own    notebook.Revisions `json:"noted,omitzero"`
	Shared notebook.Revisions `json:"noted_in_campaign,omitzero"`
}

func (n Noted) none() bool { return n.Own.IsZero() && n.Shared.IsZero() }

// People lists every user whose id an undo would put back in a notebook.
func (n Noted) People() []chat.UserID { return slices.Concat(n.Own.People(), n.Shared.People()) }

// Noted returns what the action has done to the notebooks.
func (a Undoer) Noted() Noted {
	noted := Noted{Own: a.Book.Since(a.before.Book)}
	if a.campaign != nil && a.before.campaign != nil {
		noted.Shared = a.campaign.Book.Since(a.before.campaign.Book)
	}
	return noted
}

// takeBackNoted undoes a step's side of the notebooks. What other tables have done
// since stands, and only the GM is told of that, since it may be a secret.
func (a Undoer) takeBackNoted(n Noted) error {
	changedSince := a.Book.TakeBack(n.Own)
	if a.campaign != nil {
		changedSince = append(changedSince, a.campaign.Book.TakeBack(n.Shared)...)
	}
	if len(changedSince) > 0 {
		a.tell("undo.elsewhere", changedSince)
	}
	return cmp.Or(a.Book.CheckStored(), a.campaign.Notebook().CheckStored())
}
