package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/standin"
)

// verb reads an action. Its own errors are the script's, which ! does not excuse.
func (s *stage) verb(c standin.Client, words []string) (func() (*standin.Action, error), error) {
	verb, args := words[0], words[1:]
	with := func(act func(string) (*standin.Action, error), words []string) func() (*standin.Action, error) {
		return func() (*standin.Action, error) { return act(strings.Join(words, " ")) }
	}
	switch {
	case strings.HasPrefix(verb, "/"):
		s.upload(c.User, strings.Join(words, " "))
		return with(c.Slash, words), nil
	case verb == "submit":
		fields, err := formFields(args)
		return func() (*standin.Action, error) { return c.Submit(fields) }, err
	case len(args) == 0:
	case verb == "suggest":
		return with(c.Suggest, args), nil
	case verb == "dm":
		c.Channel = c.User.DM()
		return with(c.Say, args), nil
	case verb == "press" && args[0] == "-old":
		return with(func(label string) (*standin.Action, error) { return pressOld(c, label) }, args[1:]), nil
	case verb == "press":
		return with(c.Press, args), nil
	case verb == "choose":
		placeholder, err := regexp.Compile(args[0])
		return func() (*standin.Action, error) { return choose(c, placeholder, args[1:]) }, err
	}
	return nil, fmt.Errorf("%q is not an action", strings.Join(words, " "))
}

// upload offers the user every file of the script that a command names.
func (s *stage) upload(user *standin.User, command string) {
	for word := range strings.FieldsSeq(command) {
		if _, name, _ := strings.Cut(word, ":"); filepath.IsLocal(name) {
			if data, err := os.ReadFile(filepath.Join(s.dir, name)); err == nil {
				user.Upload(name, data)
			}
		}
	}
}

// formFields joins a word without = to the value before it.
func formFields(words []string) (map[string]string, error) {
	fields, last := map[string]string{}, ""
	for _, word := range words {
		if name, value, ok := strings.Cut(word, "="); ok {
			fields[name], last = value, name
		} else if last != "" {
			fields[last] += " " + word
		} else {
			return nil, fmt.Errorf("%q is not FIELD=VALUE", word)
		}
	}
	for name, value := range fields {
		fields[name] = strings.ReplaceAll(value, `\n`, "\n")
	}
	return fields, nil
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

func choose(c standin.Client, placeholder *regexp.Regexp, labels []string) (*standin.Action, error) {
	for _, m := range slices.Backward(c.Channel.SeenBy(c.User)) {
		for _, menu := range m.Controls() {
			if menu.Type != standin.Menu || !placeholder.MatchString(menu.Placeholder) {
				continue
			}
			var values []string
			for _, label := range labels {
				i := slices.IndexFunc(menu.Options, func(o standin.MenuOption) bool { return o.Label == label })
				if i < 0 {
					i = slices.IndexFunc(menu.Options, func(o standin.MenuOption) bool { return strings.HasPrefix(o.Label, label) })
				}
				if i < 0 {
					return nil, fmt.Errorf("%s has no %q", control(menu), label)
				}
				values = append(values, menu.Options[i].Value)
			}
			return c.Use(m, menu.CustomID, values...)
		}
	}
	return nil, fmt.Errorf("%s sees no menu like %q", c.User.Name, placeholder)
}
