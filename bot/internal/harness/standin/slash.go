package standin

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Slash runs a command as typed: "/spend points:3 narration:through the market".
// A value runs until the next "option:" that the command has. A user is given
// by name, and a file by the name of an Upload.
func (c Client) Slash(line string) (*Action, error) { return c.typed(slashCommand, line) }

// Suggest asks for suggestions for the last option of a partly typed command.
func (c Client) Suggest(line string) (*Action, error) { return c.typed(autocomplete, line) }

// invocation is a command being typed.
type invocation struct {
	command  Command
	path     []Option // the group and subcommand
	options  []Option // that it takes
	resolved map[string]object
}

type argument struct {
	option Option
	text   string
}

type wireOption struct {
	Name    string       `json:"name"`
	Type    int          `json:"type"`
	Value   any          `json:"value,omitempty"`
	Focused bool         `json:"focused,omitempty"`
	Options []wireOption `json:"options,omitempty"`
}

func (c Client) typed(kind int, line string) (*Action, error) {
	return c.act(kind, func(a *Action) (any, error) {
		a.Did = strings.TrimSpace(line)
		if kind == autocomplete {
			a.Did = "types " + a.Did
		}
		in, rest, err := c.lookUp(line)
		if err != nil {
			return nil, err
		}
		arguments, err := in.split(rest)
		if err != nil {
			return nil, err
		}
		var focused []wireOption
		if kind == autocomplete {
			if len(arguments) == 0 || !arguments[len(arguments)-1].option.Autocomplete {
				return nil, errors.New("the last option typed has no suggestions")
			}
			last := arguments[len(arguments)-1]
			arguments, a.focusedType = arguments[:len(arguments)-1], last.option.Type
			focused = []wireOption{{Name: last.option.Name, Type: last.option.Type, Value: last.text, Focused: true}}
		} else if err := in.checkRequired(arguments); err != nil {
			return nil, err
		}
		return in.data(c, arguments, focused...)
	})
}

func (c Client) lookUp(line string) (in *invocation, rest string, err error) {
	name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	commands := c.User.server.app.commands
	i := slices.IndexFunc(commands, func(command Command) bool { return "/"+command.Name == name && command.Type != MessageCommand })
	if i < 0 {
		return nil, "", fmt.Errorf("there is no command %s", name)
	}
	in = &invocation{command: commands[i], options: commands[i].Options, resolved: map[string]object{}}
	if !in.command.OfferedIn(c.Channel) || in.command.Permissions != nil && c.Channel.Guild != nil && !c.User.manager {
		return nil, "", fmt.Errorf("%s is not offered here", name)
	}
	for len(in.options) > 0 && in.options[0].nests() {
		var word string
		word, rest, _ = strings.Cut(strings.TrimSpace(rest), " ")
		sub, ok := in.option(word)
		if !ok {
			return nil, "", fmt.Errorf("%s has no subcommand %q", name, word)
		}
		in.path, in.options = append(in.path, sub), sub.Options
	}
	return in, strings.TrimSpace(rest), nil
}

func (in *invocation) option(name string) (Option, bool) {
	for _, option := range in.options {
		if option.Name == name {
			return option, true
		}
	}
	return Option{}, false
}

var optionPattern = regexp.MustCompile(`(?:^|\s)([^\s:]+):`)

// split reads the options. The name of one already given is part of a value.
func (in *invocation) split(typed string) ([]argument, error) {
	var arguments []argument
	end := 0
	for _, at := range optionPattern.FindAllStringSubmatchIndex(typed, -1) {
		option, known := in.option(typed[at[2]:at[3]])
		if !known || hasOption(arguments, option) || len(arguments) == 0 && at[0] > 0 {
			continue
		}
		if len(arguments) > 0 {
			arguments[len(arguments)-1].text = strings.TrimSpace(typed[end:at[0]])
		}
		end = at[1]
		arguments = append(arguments, argument{option, strings.TrimSpace(typed[end:])})
	}
	if len(arguments) == 0 && typed != "" {
		return nil, fmt.Errorf("%q is not an option of /%s", typed, in.command.Name)
	}
	return arguments, nil
}

func hasOption(arguments []argument, option Option) bool {
	return slices.ContainsFunc(arguments, func(a argument) bool { return a.option.Name == option.Name })
}

func (in *invocation) checkRequired(arguments []argument) error {
	for _, option := range in.options {
		if option.Required && !hasOption(arguments, option) {
			return fmt.Errorf("%s is required", option.Name)
		}
	}
	return nil
}

func (in *invocation) value(c Client, arg argument) (any, error) {
	o, typed := arg.option, arg.text
	if typed == "" {
		return nil, errors.New("a value is needed")
	}
	for _, choice := range o.Choices {
		if strings.EqualFold(choice.Name, typed) || fmt.Sprint(choice.Value) == typed {
			return choice.Value, nil
		}
	}
	if len(o.Choices) > 0 {
		return nil, fmt.Errorf("%q is not one of the choices", typed)
	}
	if _, rest, _ := strings.Cut(typed, " "); o.Type != StringOption && strings.Contains(rest, ":") {
		return nil, fmt.Errorf("it is followed by %q, which is no option of this command", rest)
	}
	switch o.Type {
	case StringOption:
		if least, most := valueOr(o.MinLength, 0), valueOr(o.MaxLength, 6000); length(typed) < least || length(typed) > most {
			return nil, fmt.Errorf("it takes %d to %d characters", least, most)
		}
		return typed, nil
	case IntegerOption, NumberOption:
		const most = 1<<53 - 1
		n, err := strconv.ParseFloat(typed, 64)
		inRange := n >= valueOr(o.MinValue, -most) && n <= valueOr(o.MaxValue, most)
		if err != nil || !inRange || o.Type == IntegerOption && n != math.Trunc(n) {
			return nil, fmt.Errorf("%q is not a number that it takes", typed)
		}
		return n, nil
	case BooleanOption:
		typed = strings.ToLower(typed)
		if typed != "true" && typed != "false" {
			return nil, fmt.Errorf("%q is not true or false", typed)
		}
		return typed == "true", nil
	case UserOption:
		user := c.User.server.user(strings.TrimPrefix(typed, "@"))
		in.resolve("users", user.ID, user.json())
		if c.Channel.Guild != nil {
			in.resolve("members", user.ID, user.member())
		}
		return user.ID, nil
	case FileOption:
		file, ok := c.User.uploads[typed]
		if !ok {
			return nil, fmt.Errorf("%s has not uploaded %q", c.User.Name, typed)
		}
		in.resolve("attachments", file.ID, file)
		return file.ID, nil
	}
	return nil, fmt.Errorf("options of type %d are not supported", o.Type)
}

func (in *invocation) resolve(kind, id string, value any) {
	if in.resolved[kind] == nil {
		in.resolved[kind] = object{}
	}
	in.resolved[kind][id] = value
}

// data is what the interaction carries. A focused option is sent as it was typed.
func (in *invocation) data(c Client, arguments []argument, focused ...wireOption) (any, error) {
	var options []wireOption
	for _, arg := range arguments {
		value, err := in.value(c, arg)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg.option.Name, err)
		}
		options = append(options, wireOption{Name: arg.option.Name, Type: arg.option.Type, Value: value})
	}
	options = append(options, focused...)
	for _, sub := range slices.Backward(in.path) {
		options = []wireOption{{Name: sub.Name, Type: sub.Type, Options: options}}
	}
	return struct {
		ID       string            `json:"id"`
		Name     string            `json:"name"`
		Type     int               `json:"type"`
		Options  []wireOption      `json:"options,omitempty"`
		Resolved map[string]object `json:"resolved,omitempty"`
	}{in.command.ID, in.command.Name, in.command.Type, options, in.resolved}, nil
}
