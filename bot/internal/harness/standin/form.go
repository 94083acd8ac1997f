package standin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Form is a modal. Each of its rows is a label, or in the older shape a row
// around one text input.
type Form struct {
	CustomID string
	Title    string
	Rows     []Component
}

// Fields lists the form's text inputs, menus and checkboxes. Each has its
// label's Label and Description, and as Value what it opens with: for a menu an
// option's value or "", and for a checkbox "true" or "false".
func (f Form) Fields() []Component {
	var fields []Component
	for _, row := range f.Rows {
		if row.Component == nil {
			fields = append(fields, row.Components...)
			continue
		}
		field := *row.Component
		field.Label, field.Description = row.Label, row.Description
		if field.Type == Checkbox {
			field.Value = strconv.FormatBool(field.Default)
		}
		for _, option := range field.Options {
			if option.Default {
				field.Value = option.Value
			}
		}
		fields = append(fields, field)
	}
	return fields
}

func checkForm(f Form) *apiError {
	return cmp.Or(
		text("a form's title", f.Title, 1, 45),
		text("custom_id", f.CustomID, 1, 100),
		count("the number of rows", len(f.Rows), 1, 5),
		each(f.Rows, checkFormRow),
		unique("custom_id", f.Fields(), func(c Component) string { return c.CustomID }),
	)
}

func checkFormRow(row Component) *apiError {
	if row.Type != Label {
		return cmp.Or(checkRow(row), each(row.Components, func(c Component) *apiError {
			return cmp.Or(checkTextInput(c), text("a text input's label", c.Label, 1, 45))
		}))
	}
	if row.Component == nil {
		return invalid("a label names no component")
	}
	return cmp.Or(text("a label", row.Label, 1, 45), text("a label's description", row.Description, 0, 100), checkLabelled(*row.Component))
}

func checkLabelled(c Component) *apiError {
	switch {
	case c.Label != "" || c.Disabled:
		return invalid("a labelled component is disabled, or has a label of its own")
	case c.Type == Checkbox && c.Required != nil:
		return invalid("a checkbox can't be required")
	case c.Type == Checkbox:
		return text("custom_id", c.CustomID, 1, 100)
	case c.Type == Menu && valueOr(c.Required, true) && valueOr(c.MinValues, 1) == 0:
		return invalid("a required menu has min_values 0")
	case c.Type == Menu:
		return checkMenu(c)
	}
	return checkTextInput(c)
}

func checkTextInput(c Component) *apiError {
	if c.Type != TextInput || c.Disabled {
		return invalid("a form holds something other than an enabled text input")
	}
	most := valueOr(c.MaxLength, 4000)
	return cmp.Or(
		text("custom_id", c.CustomID, 1, 100),
		text("a text input's placeholder", c.Placeholder, 0, 100),
		count("a text input's style", c.Style, 1, 2),
		count("max_length", most, 1, 4000),
		count("min_length", valueOr(c.MinLength, 0), 0, most),
		text("a text input's value", c.Value, 0, most),
	)
}

// Form is the form that the user has open, or nil.
func (u *User) Form() *Form {
	u.server.mu.Lock()
	defer u.server.mu.Unlock()
	if u.form == nil {
		return nil
	}
	return u.form.reply.Form
}

// Submit sends the open form. Fields are named by custom id or by label, and
// those left out keep the value that they opened with. A menu takes one option's
// value or label, and a checkbox "true" or "false".
func (c Client) Submit(fields map[string]string) (*Action, error) {
	return c.act(formSubmit, func(a *Action) (any, error) {
		opener := c.User.form
		if opener == nil || opener.channel != c.Channel {
			return nil, fmt.Errorf("%s has no form open here", c.User.Name)
		}
		form, unused := opener.reply.Form, maps.Clone(fields)
		a.Did = "submits " + form.Title
		var rows []object
		for i, field := range form.Fields() {
			for name, value := range fields {
				if name == field.CustomID || strings.EqualFold(name, field.Label) {
					field.Value = value
					delete(unused, name)
				}
			}
			filled, err := field.filled()
			if err != nil {
				return nil, err
			}
			a.Did += fmt.Sprintf(" %s=%q", field.CustomID, field.Value)
			filled["type"], filled["custom_id"] = field.Type, field.CustomID
			if form.Rows[i].Type == Label {
				rows = append(rows, object{"type": Label, "component": filled})
			} else {
				rows = append(rows, object{"type": ActionRow, "components": []object{filled}})
			}
		}
		if len(unused) > 0 {
			return nil, fmt.Errorf("the form has no field %q", slices.Sorted(maps.Keys(unused)))
		}
		a.source, c.User.form = opener.source, nil
		return object{"custom_id": form.CustomID, "components": rows}, nil
	})
}

// filled is a field's Value as it is submitted.
func (c Component) filled() (object, error) {
	n, least, most := length(c.Value), valueOr(c.MinLength, 0), valueOr(c.MaxLength, 4000)
	switch {
	case c.Type == Checkbox && c.Value != "true" && c.Value != "false":
		return nil, fmt.Errorf("%s is true or false", c.Label)
	case c.Type == Checkbox:
		return object{"value": c.Value == "true"}, nil
	case n == 0 && valueOr(c.Required, true):
		return nil, fmt.Errorf("%s is required", c.Label)
	case c.Type == Menu:
		return c.chosen()
	case n > most || n > 0 && n < least:
		return nil, fmt.Errorf("%s takes %d to %d characters", c.Label, least, most)
	case c.Style == 1 && strings.Contains(c.Value, "\n"):
		return nil, fmt.Errorf("%s takes one line", c.Label)
	}
	return object{"value": c.Value}, nil
}

func (c Component) chosen() (object, error) {
	if c.Value == "" {
		return object{"values": []string{}}, nil
	}
	i := slices.IndexFunc(c.Options, func(o MenuOption) bool { return o.Value == c.Value })
	if i < 0 {
		i = slices.IndexFunc(c.Options, func(o MenuOption) bool { return strings.EqualFold(o.Label, c.Value) })
	}
	if i < 0 {
		return nil, fmt.Errorf("%s does not offer %q", c.Label, c.Value)
	}
	return object{"values": []string{c.Options[i].Value}}, nil
}
