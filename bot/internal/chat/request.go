package chat

// Kind is the way in which someone spoke to the bot.
type Kind int

// The kinds of request.
const (
	Slash   Kind = iota + 1 // a slash command
	Press                   // a button or a menu
	Submit                  // a filled form
	Suggest                 // an option being typed
	Text                    // a plain DM
)

// Request is one thing that someone did.
type Request struct {
	ID    Snowflake
	Kind  Kind
	User  User
	Place Place
	// Expired says that Discord has stopped waiting for an answer. The asker
	// was told that it failed, and may have tried again.
	Expired bool

	// Command is the full name, such as "scene join".
	Command string
	// Options holds a command's options or a form's fields as text: integers
	// in decimal, booleans as "true" or "false", users and files as their ids.
	Options map[string]string
	Users   map[string]User       // by option name
	Files   map[string]Attachment // by option name
	Focused string                // the option being typed

	CustomID string   // of the button, menu or form
	Values   []string // chosen in the menu
	// OnPanel says that the button or form came from a message which only
	// this user sees: an ephemeral one, or a DM.
	OnPanel bool
	// Shown is when the message that held the button was posted. It is 0 for
	// a form that a command opened.
	Shown Snowflake

	Text string
}

// User is a person, named as the place shows them.
type User struct {
	ID      UserID
	Name    string
	Bot     bool
	Manager bool // has Manage Server or Administrator here
}

// Place is the channel, thread or forum post that a request came from.
type Place struct {
	Guild   GuildID // empty in a DM
	Channel ChannelID
	Parent  ChannelID // of a thread or forum post; otherwise empty
	Name    string
	Locked  bool
	// Missing names what the bot lacks to post here, in Discord's words:
	// "View Channel", "Connect", "Send Messages" or "Send Messages in Threads".
	Missing []string
	// Outside says that this is a private thread which the bot is not in.
	Outside bool
}

// DM reports whether the place is a direct conversation with the bot.
func (p Place) DM() bool { return p.Guild == "" }

// Attachment is an uploaded file. Its URL is signed and expires.
type Attachment struct {
	Name string
	Size int
	URL  string
}
