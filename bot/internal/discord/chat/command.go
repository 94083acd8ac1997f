package chat

// Command defines a slash command, which has either options or subcommands.
type Command struct {
	Name        string
	Description string
	// Descriptions holds Description in other languages, by Discord's locale.
	Descriptions map[string]string
	Options      []Option
	Subcommands  []Command
	// OnMessage makes it a message command, which has a Name and nothing else.
	// Names holds that in other languages.
	OnMessage bool
	Names     map[string]string
	// InDM offers a top-level command in DMs with the bot as well as in servers.
	InDM bool
	// Anywhere offers a top-level command wherever someone goes who has installed
	// the app for themselves, if the application's settings allow that. Its
	// subcommands can then all come from a Foreign place, or from the bot's DM.
	Anywhere bool
}

// OptionType is what an option holds.
type OptionType int

// The types of option.
const (
	StringOption OptionType = iota
	IntegerOption
	BooleanOption
	UserOption
	FileOption
)

// Option defines one option of a command. Ranges are checked by the handler,
// whose refusal can name the cause.
type Option struct {
	Name        string
	Description string
	// Descriptions holds Description in other languages, by Discord's locale.
	Descriptions map[string]string
	Type         OptionType
	Required     bool
	Choices      []Choice // fixed
	Suggested    bool     // autocompleted
}
