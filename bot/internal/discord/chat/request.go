package chat

// Kind is the way in which someone spoke to the bot.
type Kind int

// The kinds of request.
const (
	Slash     Kind = iota + 1 // a slash command
	Press                     // a button or a menu
	Submit                    // a filled form
	Suggest                   // an option being typed
	Text                      // a plain DM
	OnMessage                 // a message command
)

// Request is one thing that someone did.
type Request struct {
	ID    Snowflake
	Kind  Kind
	User  User
	Place Place
	// Locale is the user's language, such as "pt-BR". Plain DM text has none.
	Locale string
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

	// Target is set for a message command.
	Target *Target

	CustomID string   // of the button, menu or form
	Values   []string // chosen in the menu
	// OnPanel says that the button or form came from a message which only
	// this user sees: an ephemeral one, or a DM.
	OnPanel bool
	// Shown is when the message that held the button was posted. It is 0 for
	// a form that a command opened. For Edited text, it is the DM's own id.
	Shown Snowflake

	Text string
	// Edited says that Text is the new wording of an earlier DM. ID is then
	// from the time of the edit.
	Edited bool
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
	// Locale is the server's language, and empty outside a server.
	Locale string
	// Private says that this is a private thread.
	Private bool
	// Foreign says that only the user has installed the app, and this is a server
	// without it, a group DM, or a DM between people. Others are reading, and the
	// bot can do nothing here but reply.
	Foreign bool
	// CommandsOnly says that the server has the commands, but not the bot.
	CommandsOnly bool
	// Missing names what the bot lacks to post here, in Discord's words:
	// "View Channel", "Connect", "Send Messages" or "Send Messages in Threads".
	Missing []string
	// Outside says that this is a private thread which the bot is not in.
	Outside bool
}

// DM reports whether the place is a direct conversation with the bot.
func (p Place) DM() bool { return p.Guild == "" && !p.Foreign }

// Attachment is an uploaded file. Its URL is signed and expires.
type Attachment struct {
	Name string
	Size int
	URL  string
}
