package chat

// Discord's limits. Text is counted by Length.
const (
	MaxContent     = 2000
	MaxRows        = 5
	MaxButtons     = 5 // in a row
	MaxChoices     = 25
	MaxButtonLabel = 80
	MaxChoiceText  = 100
	MaxCustomID    = 100
	MaxAltText     = 1024
	// A Wide message holds more. Discord is reported to fail on one of about 10,100 bytes.
	MaxWideContent = 4000
	maxWideBytes   = 9900
)

// Message is one Discord message. Its JSON is stored in the outbox.
type Message struct {
	Content string `json:"content"`
	// Plain is Content without users' words, for when a filter rejects them.
	Plain string `json:"plain,omitempty"`
	Rows  []Row  `json:"rows,omitempty"`
	// Pings are the only users whom a mention in Content notifies.
	Pings []UserID `json:"pings,omitempty"`
	Files []File   `json:"-"`
	// Picture describes a picture that is to be drawn and added to Files, as a Letter's does.
	Picture []byte `json:"-"`
	// Wide lets Content hold MaxWideContent, and shows the one file small, beside the
	// text. An edit can make a message wide, and nothing can make it plain again.
	Wide bool `json:"wide,omitempty"`
	// Claims are for a private message only.
	Claims []Claim `json:"claims,omitempty"`
}

// Row holds up to five buttons, or one menu.
type Row struct {
	Buttons []Button `json:"buttons,omitempty"`
	Menu    *Menu    `json:"menu,omitempty"`
}

// Style is a button's colour.
type Style int

// The styles of button.
const (
	Grey Style = iota
	Blue
	Green
	Red
)

// Button is a button. Its ID is unique within its message.
type Button struct {
	ID       string `json:"id"`
	Label    string `json:"label"`
	Style    Style  `json:"style,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
}

// Menu is a drop-down list of 1 to 25 choices.
type Menu struct {
	ID          string   `json:"id"`
	Placeholder string   `json:"placeholder,omitempty"`
	Choices     []Choice `json:"choices"`
	// Many lets any number be chosen, none too. Otherwise it is exactly one.
	Many bool `json:"many,omitempty"`
}

// Choice is an entry of a menu, an option's fixed choice, or a suggestion.
type Choice struct {
	Label  string `json:"label"`
	Value  string `json:"value"`
	Note   string `json:"note,omitempty"`   // in a menu
	Chosen bool   `json:"chosen,omitempty"` // in a menu
}

// File is an upload.
type File struct {
	Name string
	Alt  string
	Data []byte
}
