package chat

// Claim is something that a private message says is so, and that can change
// while the message is still in view, such as a sealed order.
type Claim struct {
	// Topic names the thing, and State is how it stands. When a message shows
	// another State of a Topic, the messages that showed the earlier one are outdated.
	Topic string `json:"topic"`
	State string `json:"state"`
	// Since is when the thing came to be so. It settles which of two states is
	// the earlier, as replies can overtake each other. With 0, this one is taken as the later.
	Since Snowflake `json:"since"`
	// Outdated takes the message's place once the claim is no longer true.
	Outdated Message `json:"outdated"`
}
