package chat

// Errand is what the outbox does with a Letter.
type Errand int

// The errands.
const (
	// Post sends Message to the table's channel. With a Card, the new message
	// becomes that card, and an earlier message of that card loses its buttons.
	Post Errand = iota
	// Refresh edits Card to show what is current when the edit goes out.
	Refresh
	// Close edits Card to Message for the last time.
	Close
	// Whisper sends Message to User by DM.
	Whisper
	// Rewrite edits the message that has the Name to Message, or posts it if none has.
	Rewrite
	// Remove deletes the message that has the Name, if any has.
	Remove
)

// Letter is something that a table says, committed with the action behind it.
type Letter struct {
	Errand  Errand
	Message Message
	// Card names a message that is edited later. It is unique within a table.
	Card string
	// Paced marks news from the middle of a round, which a Card is given only so often.
	Paced bool
	// Name lets a Post be found again, to Rewrite or Remove it. It is unique
	// within a table, and holds no user's id.
	Name string
	// Picture describes the picture that a Post carries, drawn at delivery.
	Picture []byte
	// Reply is the request whose own public reply says the same. The Post is
	// held for a few seconds, and dropped if that reply gets through.
	Reply Snowflake

	User UserID
	// Quiet keeps a failed Whisper unreported, since its existence is secret.
	Quiet bool
}
