package standin

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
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

// Command is a global slash or message command, in Discord's own shape.
type Command struct {
	ID               string            `json:"id"`
	Type             int               `json:"type"`
	Name             string            `json:"name"`
	Description      string            `json:"description"`
	Descriptions     map[string]string `json:"description_localizations,omitempty"`
	Names            map[string]string `json:"name_localizations,omitempty"`
	Options          []Option          `json:"options,omitempty"`
	Contexts         []int             `json:"contexts,omitempty"`
	IntegrationTypes []int             `json:"integration_types,omitempty"`
	Permissions      *string           `json:"default_member_permissions,omitempty"`
}

// Option is an option, a subcommand or a group of subcommands.
type Option struct {
	Type         int               `json:"type"`
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Required     bool              `json:"required,omitempty"`
	Autocomplete bool              `json:"autocomplete,omitempty"`
	Choices      []Choice          `json:"choices,omitempty"`
	Options      []Option          `json:"options,omitempty"`
	MinValue     *float64          `json:"min_value,omitempty"`
	MaxValue     *float64          `json:"max_value,omitempty"`
	MinLength    *int              `json:"min_length,omitempty"`
	MaxLength    *int              `json:"max_length,omitempty"`
}

// Commands lists what the bot has registered.
func (s *Server) Commands() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.app.commands
}

// OfferedIn reports whether a client lists the command in a channel.
func (c Command) OfferedIn(channel *Channel) bool {
	if channel.foreign() && !slices.Contains(c.IntegrationTypes, userInstall) {
		return false
	}
	return len(c.Contexts) == 0 || slices.Contains(c.Contexts, channel.context())
}

// The kinds of install.
const (
	serverInstall = 0
	userInstall   = 1
)

// getCommands leaves the translations out of a list unless it is asked for them.
func (a *Application) getCommands(c *call) (any, *apiError) {
	commands := append([]Command{}, a.commands...)
	if c.Method == http.MethodGet && c.http.URL.Query().Get("with_localizations") != "true" {
		for i := range commands {
			commands[i].Descriptions, commands[i].Options = nil, untranslated(commands[i].Options)
		}
	}
	return commands, nil
}

func untranslated(options []Option) []Option {
	options = slices.Clone(options)
	for i := range options {
		options[i].Descriptions, options[i].Options = nil, untranslated(options[i].Options)
	}
	return options
}

func (a *Application) checkSettings(c Command) *apiError {
	if slices.Contains(c.IntegrationTypes, userInstall) && !a.settings.UserInstalls {
		return invalid("/%s is for user installs, which the application does not allow", c.Name)
	}
	if a.settings.NoServerInstalls && slices.Contains(c.IntegrationTypes, serverInstall) {
		return refuse(http.StatusBadRequest, 50035, "Invalid Form Body")
	}
	if a.settings.RefusesTranslations && len(c.Descriptions) > 0 {
		faults := object{"_errors": []object{{"code": "APPLICATION_COMMAND_TOO_LARGE", "message": "Command exceeds maximum size (8000)"}}}
		return &apiError{status: http.StatusBadRequest, Code: 50035, Message: "Invalid Form Body", Errors: object{"0": faults}}
	}
	return nil
}

func (a *Application) putCommands(c *call) (any, *apiError) {
	var commands []Command
	if refused := c.decode(&commands); refused != nil {
		return nil, refused
	}
	slash := slices.DeleteFunc(slices.Clone(commands), func(c Command) bool { return c.Type == MessageCommand })
	if refused := cmp.Or(
		count("the number of commands", len(slash), 0, 100),
		count("the number of message commands", len(commands)-len(slash), 0, mostMessageCommands),
		unique("the command", commands, func(c Command) string { return c.Name }),
		each(commands, checkCommand),
		each(commands, a.checkSettings),
	); refused != nil {
		return nil, refused
	}
	for i := range commands {
		commands[i].ID, commands[i].Type = stableID("command "+commands[i].Name), max(commands[i].Type, 1)
		if a.settings.FoldsSpaces {
			foldSpaces(&commands[i].Description, commands[i].Descriptions, commands[i].Options)
		}
	}
	a.commands = commands
	return a.getCommands(c)
}

func foldSpaces(description *string, translations map[string]string, options []Option) {
	*description = strings.Join(strings.Fields(*description), " ")
	for locale, text := range translations {
		translations[locale] = strings.Join(strings.Fields(text), " ")
	}
	for i := range options {
		foldSpaces(&options[i].Description, options[i].Descriptions, options[i].Options)
	}
}

// Locales are the languages of Discord's apps.
var Locales = strings.Fields(`bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)

var namePattern = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]+$`)

func checkCommand(c Command) *apiError {
	whole := Option{Name: c.Name, Description: c.Description, Descriptions: c.Descriptions, Options: c.Options}
	refused := cmp.Or(count("the type", c.Type, 0, 1), checkOption(whole))
	if c.Type == MessageCommand {
		refused = checkMessageCommand(c)
	}
	refused = cmp.Or(
		refused,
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
	case !namePattern.MatchString(o.Name) || utf8.RuneCountInString(o.Name) > 32 || o.Name != strings.ToLower(o.Name):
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
		each(slices.Sorted(maps.Keys(o.Descriptions)), func(locale string) *apiError {
			if !slices.Contains(Locales, locale) {
				return invalid("%q is not one of Discord's locales", locale)
			}
			return text("the "+locale+" description of "+o.Name, o.Descriptions[locale], 1, 100)
		}),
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
	n := length(o.Description)
	for _, translated := range o.Descriptions {
		n = max(n, length(translated))
	}
	n += length(o.Name)
	for _, c := range o.Choices {
		n += length(c.Name) + length(fmt.Sprint(c.Value))
	}
	for _, child := range o.Options {
		n += child.size()
	}
	return n
}
