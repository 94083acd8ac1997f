package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// byAnyLabel makes an action try each translation of its label.
func (o options) byAnyLabel(act func(string) (*standin.Action, error)) func(string) (*standin.Action, error) {
	return func(english string) (action *standin.Action, err error) {
		for _, label := range o.labels(english) {
			action, err = act(label)
			if err == nil {
				break
			}
		}
		return action, err
	}
}

// shownAs picks the translation of a label that the newest button has. As in
// English, a whole label comes before one that only begins so.
func (o options) shownAs(c standin.Client, english string) string {
	if !o.translated() {
		return english
	}
	labels, seen := o.labels(english), c.Channel.SeenBy(c.User)
	for _, whole := range []bool{true, false} {
		for i := range slices.Backward(seen) {
			for _, label := range labels {
				if _, button, ok := standin.FindButton(seen[i:i+1], label); ok && (!whole || button.Label == label) {
					return label
				}
			}
		}
	}
	return english
}

// translateFields names fields, and their menus' options, as the form does.
func (o options) translateFields(form *standin.Form, fields map[string]string) map[string]string {
	if form == nil || !o.translated() {
		return fields
	}
	translated := map[string]string{}
	for name, value := range fields {
		for _, field := range form.Fields() {
			if name != field.CustomID && !slices.ContainsFunc(o.labels(name), func(label string) bool { return strings.EqualFold(label, field.Label) }) {
				continue
			}
			name = field.CustomID
			if option, ok := o.findOption(field, value); ok && value != "" && !slices.ContainsFunc(field.Options, func(m standin.MenuOption) bool { return m.Value == value }) {
				value = option.Value
			}
			break
		}
		translated[name] = value
	}
	return translated
}

func pressOld(c standin.Client, label string) (*standin.Action, error) {
	versions := c.User.Shown()
	for _, now := range slices.Backward(c.Channel.SeenBy(c.User)) {
		if _, _, stillThere := standin.FindButton([]standin.Message{now}, label); stillThere {
			continue
		}
		for _, version := range versions {
			if version.Message.ID != now.ID {
				continue
			}
			if m, button, ok := standin.FindButton([]standin.Message{version.Message}, label); ok {
				return c.Use(m, button.CustomID)
			}
		}
	}
	return nil, fmt.Errorf("no message that %s sees has lost a button %q", c.User.Name, label)
}

// choose uses the newest menu whose placeholder matches. In a translation it also
// takes any menu that offers all the labels.
func (o options) choose(c standin.Client, placeholder *regexp.Regexp, labels []string) (*standin.Action, error) {
	for _, m := range slices.Backward(c.Channel.SeenBy(c.User)) {
		for _, menu := range m.Controls() {
			named := placeholder.MatchString(menu.Placeholder) || o.translated() && slices.ContainsFunc(o.labels(placeholder.String()),
				func(label string) bool { return strings.HasPrefix(menu.Placeholder, label) })
			if menu.Type != standin.Menu || !named && (!o.translated() || len(labels) == 0) {
				continue
			}
			values, err := o.valuesOf(menu, labels)
			if err == nil {
				return c.Use(m, menu.CustomID, values...)
			}
			if named {
				return nil, err
			}
		}
	}
	return nil, fmt.Errorf("%s sees no menu like %q", c.User.Name, placeholder)
}

func (o options) valuesOf(menu standin.Component, labels []string) (values []string, err error) {
	for _, label := range labels {
		option, ok := o.findOption(menu, label)
		if !ok {
			return nil, fmt.Errorf("%s has no %q", controlText(menu), label)
		}
		values = append(values, option.Value)
	}
	return values, nil
}

// findOption looks for a whole label, and then for the start of one.
func (o options) findOption(menu standin.Component, english string) (standin.MenuOption, bool) {
	for _, matches := range []func(have, want string) bool{func(have, want string) bool { return have == want }, strings.HasPrefix} {
		for _, label := range o.labels(english) {
			if i := slices.IndexFunc(menu.Options, func(m standin.MenuOption) bool { return matches(m.Label, label) }); i >= 0 {
				return menu.Options[i], true
			}
		}
	}
	return standin.MenuOption{}, false
}
