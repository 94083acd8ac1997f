package chat

// Target is the message that a message command was used on.
type Target struct {
	ID Snowflake
	// Author is named as Discord gives a message's author, which is without any
	// nickname. For a webhook's message it has the name that was posted with it.
	Author User
	Text   string
	// Webhook says that a webhook posted it, and not as an application's reply.
	Webhook bool
	// Own says that it is the bot's.
	Own bool
}
