package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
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
		return func() (*standin.Action, error) { return c.Submit(s.options.translateFields(c.User.Form(), fields)) }, err
	case len(args) == 0:
	case verb == "suggest":
		return with(c.Suggest, args), nil
	case verb == "dm":
		c.Channel = c.User.DM()
		return with(c.Say, args), nil
	case verb == "edit-dm":
		c.Channel = c.User.DM()
		return with(c.EditText, args), nil
	case verb == "press" && args[0] == "-old":
		return with(s.options.byAnyLabel(func(label string) (*standin.Action, error) { return pressOld(c, label) }), args[1:]), nil
	case verb == "press":
		return with(func(label string) (*standin.Action, error) { return c.Press(s.options.shownAs(c, label)) }, args), nil
	case verb == "apps" && len(args) == 2:
		text, err := regexp.Compile("(?m)" + args[1])
		return func() (*standin.Action, error) { return chatter{s}.useOn(c, args[0], text) }, err
	case verb == "choose":
		placeholder, err := regexp.Compile(args[0])
		return func() (*standin.Action, error) { return s.options.choose(c, placeholder, args[1:]) }, err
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
