package command

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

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
