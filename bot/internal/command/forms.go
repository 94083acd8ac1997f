package command

import (
	"slices"
	"sync"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

// formsKept is how many users' forms each of two generations holds.
const formsKept = 200

// forms keeps each user's latest form in memory, so that one that is refused can
// be opened again with what was typed.
type forms struct {
	mu         sync.Mutex
	young, old map[chat.UserID]keptForm
}

type keptForm struct {
	chat.Form
	refused bool
}

func (f *forms) get(user chat.UserID) keptForm {
	f.mu.Lock()
	defer f.mu.Unlock()
	if form, found := f.young[user]; found {
		return form
	}
	return f.old[user]
}

func (f *forms) put(user chat.UserID, form keptForm) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.young == nil || len(f.young) >= formsKept {
		f.young, f.old = map[chat.UserID]keptForm{}, f.young
	}
	f.young[user] = form
}

func (f *forms) drop(user chat.UserID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.young, user)
	delete(f.old, user)
}

// keepForm follows a form through its opening and its submission. A refusal offers to
// reopen it. What was typed is shown back too if it is long, or if the form is gone.
func (r *request) keepForm(reply *chat.Reply, refused bool) {
	switch kept := r.forms.get(r.User.ID); {
	case reply.Kind == chat.ShowForm:
		r.forms.put(r.User.ID, keptForm{Form: reply.Form, refused: r.id.Verb == button.Reopen})
	case r.Kind != chat.Submit:
	case !refused:
		r.forms.drop(r.User.ID)
	case kept.ID != r.CustomID:
		reply.Asides = append(reply.Asides, view.Typed(r.lang, r.Options)...)
	default:
		kept.refused, kept.Fields = true, slices.Clone(kept.Fields)
		for i, field := range kept.Fields {
			kept.Fields[i].Value = r.Options[field.Name]
		}
		r.forms.put(r.User.ID, kept)
		reply.Message.Rows = append(reply.Message.Rows, view.ReopenRow(r.lang))
		if slices.ContainsFunc(kept.Fields, func(f chat.Field) bool { return f.Paragraph && f.Value != "" }) {
			reply.Asides = append(reply.Asides, view.Typed(r.lang, r.Options)...)
		}
	}
}

func reopen(r *request) (chat.Reply, error) {
	kept := r.forms.get(r.User.ID)
	if !kept.refused {
		return chat.Reply{}, refusal.Stale.Say("stale.reopen")
	}
	return chat.Reply{Kind: chat.ShowForm, Form: kept.Form}, nil
}
