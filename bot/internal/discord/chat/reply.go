package chat

// ReplyKind is where a reply goes and who sees it.
type ReplyKind int

// The kinds of reply. The zero kind is the safe one.
const (
	// Private is a new message that only the asker sees.
	Private ReplyKind = iota
	// Public is a new message in the channel. It has a copy waiting in the
	// outbox, so one that can't be sent in time is dropped, not sent late.
	Public
	// Update replaces the private panel that was pressed. Where the request
	// was not OnPanel it is sent as Private, so it can never land on a card.
	Update
	// ShowForm opens Form.
	ShowForm
	// Suggestions offers Choices for the option being typed.
	Suggestions
)

// Reply answers a Request. Plain DM text gets every message by DM.
type Reply struct {
	Kind    ReplyKind
	Message Message
	// Asides follow Message, and are always private.
	Asides  []Message
	Form    Form
	Choices []Choice
	// OnSent, if set, is called once, with whether Message is known to have
	// been posted as Kind asked.
	OnSent func(posted bool)
}

// Form is a dialog of one to five fields.
type Form struct {
	ID     string
	Title  string
	Fields []Field
}

// Field is one entry of a Form: a text box, unless it has Choices or is a Checkbox.
type Field struct {
	Name        string
	Label       string
	Note        string // under the label; up to MaxChoiceText
	Value       string
	Placeholder string
	MaxLength   int
	Paragraph   bool
	Required    bool
	// Choices make it a menu of 1 to 25, which opens on the choice that has Value
	// or else is Chosen. It is submitted as one choice's value, or as "".
	Choices []Choice
	// Checkbox makes it a box whose Value, as opened and as submitted, is "true" or "false".
	Checkbox bool
}
