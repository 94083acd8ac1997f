package chat

// Command defines a slash command, which has either options or subcommands.
type Command struct {
	Name        string
	Description string
	Options     []Option
	Subcommands []Command
	// InDM offers a top-level command in DMs with the bot as well as in servers.
	InDM bool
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
	Type        OptionType
	Required    bool
	Choices     []Choice // fixed
	Suggested   bool     // autocompleted
}
