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
	// Shown counts, for each of the campaign's entries that it revised, the other private threads that had been shown it.
	Shown map[notebook.ID]int `json:"shown_in_private,omitempty"`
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
	for _, r := range noted.Shared.Entries {
		if threads := a.shownElsewhere(r.After); threads > 0 {
			noted.Shown = orEmpty(noted.Shown)
			noted.Shown[r.After.ID] = threads
		}
	}
	return noted
}

// shownElsewhere counts the other private threads that have been shown a secret entry, which may be nil.
func (a Undoer) shownElsewhere(e *notebook.Entry) (threads int) {
	if e == nil || !e.Secret {
		return 0
	}
	for _, t := range a.campaign.Tables {
		if t.Channel != a.Channel && slices.Contains(t.Revealed, e.ID) {
			threads++
		}
	}
	return threads
}

// takeBackNoted undoes a step's side of the notebooks. What other tables have done
// since stands, and only the GM is told of that, since it may be a secret.
func (a Undoer) takeBackNoted(n Noted) error {
	earlier := a.campaign.Notebook().With(a.Book)
	changedSince := a.Book.TakeBack(n.Own)
	if a.campaign != nil {
		shared := notebook.Revisions{Counters: n.Shared.Counters}
		for _, r := range n.Shared.Entries {
			if r.After != nil && a.shownElsewhere(r.After) > n.Shown[r.After.ID] {
				changedSince = append(changedSince, r.After.Name)
			} else {
				shared.Entries = append(shared.Entries, r)
			}
		}
		changedSince = append(changedSince, a.campaign.Book.TakeBack(shared)...)
	}
	if len(changedSince) > 0 {
		a.tell("undo.elsewhere", changedSince)
	}
	return cmp.Or(a.Book.CheckStored(), a.campaign.Notebook().CheckStored(), a.campaign.Notebook().With(a.Book).CheckFloorsSince(earlier))
}
