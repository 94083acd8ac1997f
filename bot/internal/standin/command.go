package standin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The types of Option.
const (
	Subcommand      = 1
	SubcommandGroup = 2
	StringOption    = 3
	IntegerOption   = 4
	BooleanOption   = 5
	UserOption      = 6
	NumberOption    = 10
	FileOption      = 11
)

// Command is a global slash command, in Discord's own shape.
type Command struct {
	ID               string   `json:"id"`
	Type             int      `json:"type"`
	Name             string   `json:"name"`
	Description      string   `json:"description"`
	Options          []Option `json:"options,omitempty"`
	Contexts         []int    `json:"contexts,omitempty"`
	IntegrationTypes []int    `json:"integration_types,omitempty"`
	Permissions      *string  `json:"default_member_permissions,omitempty"`
}

// Option is an option, a subcommand or a group of subcommands.
type Option struct {
	Type         int      `json:"type"`
	Name         string   `json:"name"`
	Description  string   `json:"description"`
	Required     bool     `json:"required,omitempty"`
	Autocomplete bool     `json:"autocomplete,omitempty"`
	Choices      []Choice `json:"choices,omitempty"`
	Options      []Option `json:"options,omitempty"`
	MinValue     *float64 `json:"min_value,omitempty"`
	MaxValue     *float64 `json:"max_value,omitempty"`
	MinLength    *int     `json:"min_length,omitempty"`
	MaxLength    *int     `json:"max_length,omitempty"`
}

// Commands lists what the bot has registered.
func (s *Server) Commands() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commands
}

// OfferedIn reports whether a client lists the command in a channel.
func (c Command) OfferedIn(channel *Channel) bool {
	return len(c.Contexts) == 0 || slices.Contains(c.Contexts, channel.context())
}

func (c *Channel) context() int {
	if c.Guild == nil {
		return 1
	}
	return 0
}

func (s *Server) getCommands(*call) (any, *apiError) { return append([]Command{}, s.commands...), nil }

func (s *Server) putCommands(c *call) (any, *apiError) {
	var commands []Command
	if refused := c.decode(&commands); refused != nil {
		return nil, refused
	}
	if refused := cmp.Or(
		count("the number of commands", len(commands), 0, 100),
		unique("the command", commands, func(c Command) string { return c.Name }),
		each(commands, checkCommand),
	); refused != nil {
		return nil, refused
	}
	for i := range commands {
		commands[i].ID, commands[i].Type = stableID("command "+commands[i].Name), 1
	}
	s.commands = commands
	return s.getCommands(c)
}

var namePattern = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)

func checkCommand(c Command) *apiError {
	whole := Option{Name: c.Name, Description: c.Description, Options: c.Options}
	refused := cmp.Or(
		count("the type", c.Type, 0, 1),
		checkOption(whole),
		count("the text of the whole command", whole.size(), 0, 8000),
		each(c.Contexts, func(n int) *apiError { return count("a context", n, 0, 2) }),
		each(c.IntegrationTypes, func(n int) *apiError { return count("an integration type", n, 0, 1) }),
	)
	if refused != nil {
		refused.breach = "/" + c.Name + ": " + refused.breach
	}
	return refused
}

// checkOption takes a whole command as an option of type 0.
func checkOption(o Option) *apiError {
	suggestible := o.Type == StringOption || o.Type == IntegerOption || o.Type == NumberOption
	switch {
	case !namePattern.MatchString(o.Name) || o.Name != strings.ToLower(o.Name):
		return invalid("%q is not a valid name", o.Name)
	case o.Autocomplete && len(o.Choices) > 0:
		return invalid("%s has both choices and autocomplete", o.Name)
	case !suggestible && (o.Autocomplete || len(o.Choices) > 0):
		return invalid("%s is of a type that has no choices", o.Name)
	case o.nests() && o.Required:
		return invalid("subcommand %s is required", o.Name)
	}
	for i, child := range o.Options {
		switch {
		case !o.nests(), child.Type < Subcommand, child.Type > FileOption,
			o.Type == Subcommand && child.nests(),
			o.Type == SubcommandGroup && child.Type != Subcommand,
			child.nests() != o.Options[0].nests():
			return invalid("%s can't be nested in %s", child.Name, o.Name)
		case i > 0 && child.Required && !o.Options[i-1].Required:
			return invalid("required option %s follows an optional one", child.Name)
		}
	}
	return cmp.Or(
		text("the description of "+o.Name, o.Description, 1, 100),
		count("the number of options", len(o.Options), 0, 25),
		count("min_length", valueOr(o.MinLength, 0), 0, 6000),
		count("max_length", valueOr(o.MaxLength, 1), 1, 6000),
		checkChoices(o.Choices, o.Type),
		unique("the option", o.Options, func(o Option) string { return o.Name }),
		each(o.Options, checkOption),
	)
}

func (o Option) nests() bool { return o.Type <= SubcommandGroup }

func (o Option) size() int {
	n := length(o.Name) + length(o.Description)
	for _, c := range o.Choices {
		n += length(c.Name) + length(fmt.Sprint(c.Value))
	}
	for _, child := range o.Options {
		n += child.size()
	}
	return n
}
