package command

import (
	"maps"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/view"
)

// formsKept is how many users' forms are remembered.
const formsKept = 400

// forms keeps each user's latest form in memory, so that one that is refused can
// be opened again with what was typed.
type forms = lru.Cache[chat.UserID, keptForm]

type keptForm struct {
	chat.Form
	refused bool
}

func newForms() *forms {
	kept, _ := lru.New[chat.UserID, keptForm](formsKept) // It fails only for a size below 1.
	return kept
}

// keepForm follows a form through its opening and its submission. A refusal offers to
// reopen it. What was typed is shown back too if it is long, or if the form is gone.
func (r *request) keepForm(reply *chat.Reply, refused bool) {
	kept, _ := r.forms.Get(r.User.ID)
	switch {
	case reply.Kind == chat.ShowForm:
		r.forms.Add(r.User.ID, keptForm{Form: reply.Form, refused: r.id.Verb == button.Reopen})
	case r.asForm != nil && refused:
		r.forms.Add(r.User.ID, keptForm{Form: *r.asForm, refused: true})
		reply.Message.Rows = append(reply.Message.Rows, view.ReopenRow(r.lang))
		typed := map[string]string{}
		for _, field := range r.asForm.Fields {
			typed[field.Name] = r.Options[field.Name]
		}
		reply.Asides = append(reply.Asides, view.Typed(r.lang, typed)...)
	case r.Kind != chat.Submit:
	case !refused:
		r.forms.Remove(r.User.ID)
	case kept.ID != r.CustomID:
		reply.Asides = append(reply.Asides, view.Typed(r.lang, r.Options)...)
	default:
		kept.refused, kept.Fields = true, slices.Clone(kept.Fields)
		for i, field := range kept.Fields {
			kept.Fields[i].Value = r.Options[field.Name]
		}
		r.forms.Add(r.User.ID, kept)
		reply.Message.Rows = append(reply.Message.Rows, view.ReopenRow(r.lang))
		if slices.ContainsFunc(kept.Fields, func(f chat.Field) bool { return f.Paragraph && f.Value != "" }) {
			reply.Asides = append(reply.Asides, view.Typed(r.lang, r.Options)...)
		}
	}
}

func reopen(r *request) (chat.Reply, error) {
	kept, _ := r.forms.Get(r.User.ID)
	if !kept.refused {
		return chat.Reply{}, refusal.Stale.Say("stale.reopen")
	}
	return showForm(kept.Form), nil
}

// dropPastedLabels takes each field's label off a submitted form's values, as in "Flaws: Reckless".
// If the form is no longer remembered, a field is known by its name alone.
func (r *request) dropPastedLabels() {
	var fields []chat.Field
	if kept, ok := r.forms.Peek(r.User.ID); ok && kept.ID == r.CustomID {
		fields = kept.Fields
	}
	values := maps.Clone(r.Options)
	for name, value := range values {
		names := []string{name}
		if at := slices.IndexFunc(fields, func(f chat.Field) bool { return f.Name == name }); at >= 0 {
			if value == fields[at].Value {
				continue // the form opened with this, so nothing was pasted
			}
			names = append(names, fields[at].Label)
		}
		values[name] = typed.WithoutLabel(value, names...)
	}
	r.Options, r.options = values, values
}
