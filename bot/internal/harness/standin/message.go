package standin

import (
	"time"
)

// Message is a message as it stood at one moment. Its slices are shared and
// must not be changed.
type Message struct {
	ID        string
	ChannelID string
	AuthorID  string
	At        time.Time
	Content   string
	Embeds    []Embed
	Rows      []Component
	Files     []File
	// Layout is set in a message of Components V2. Content is then the text of all its
	// components, and Rows are its controls, so that every message reads the same way.
	Layout []Component
	// Webhook is the name under which a webhook posted it.
	Webhook string
	// OnlyFor is the one user who can see an ephemeral message or a DM.
	OnlyFor   string
	Ephemeral bool
	// Loading marks the placeholder of a deferred answer.
	Loading bool
	Edited  bool
	// Pinged is who was notified when it was posted: users' ids, "everyone",
	// or "&" and a role's id.
	Pinged []string
	// Invocation is the command that this answers, with its options, which
	// whoever sees the message can read.
	Invocation string
	InvokerID  string
	// ActionID is the command, press or form that this answers or follows up.
	ActionID string
	// Deleted is set only in the Entry of its deletion.
	Deleted bool
}

// The types of Component.
const (
	ActionRow = 1
	Button    = 2
	Menu      = 3
	TextInput = 4
	Label     = 18
	Checkbox  = 23
)

// Component is a row, a control, a field of a form or a part of a Layout, in Discord's own shape.
type Component struct {
	Type        int          `json:"type"`
	Components  []Component  `json:"components,omitempty"`
	CustomID    string       `json:"custom_id,omitempty"`
	Label       string       `json:"label,omitempty"`
	Style       int          `json:"style,omitempty"`
	URL         string       `json:"url,omitempty"`
	Disabled    bool         `json:"disabled,omitempty"`
	Placeholder string       `json:"placeholder,omitempty"`
	Options     []MenuOption `json:"options,omitempty"`
	MinValues   *int         `json:"min_values,omitempty"`
	MaxValues   *int         `json:"max_values,omitempty"`
	Value       string       `json:"value,omitempty"`
	MinLength   *int         `json:"min_length,omitempty"`
	MaxLength   *int         `json:"max_length,omitempty"`
	Required    *bool        `json:"required,omitempty"`
	Description string       `json:"description,omitempty"`
	Component   *Component   `json:"component,omitempty"` // that a label names
	Default     bool         `json:"default,omitempty"`   // of a checkbox

	Content   string      `json:"content,omitempty"`
	Accessory *Component  `json:"accessory,omitempty"`
	Media     *Media      `json:"media,omitempty"`
	File      *Media      `json:"file,omitempty"`
	Items     []Component `json:"items,omitempty"` // of a gallery
}

// MenuOption is one entry of a menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// Embed holds the parts of an embed that have limits.
type Embed struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Fields      []struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"fields,omitempty"`
	Footer struct {
		Text string `json:"text"`
	} `json:"footer,omitzero"`
	Author struct {
		Name string `json:"name"`
	} `json:"author,omitzero"`
}

// Choice is a suggestion, or a fixed choice of an option.
type Choice struct {
	Name  string `json:"name"`
	Value any    `json:"value"` // a string or a float64
}

// VisibleTo reports whether a user can see m. A nil user is the public.
func (m Message) VisibleTo(u *User) bool { return m.OnlyFor == "" || u != nil && m.OnlyFor == u.ID }

// Controls lists the message's buttons and menus in reading order.
func (m Message) Controls() []Component { return controls(m.Rows) }

func controls(rows []Component) []Component {
	var all []Component
	for _, row := range rows {
		all = append(all, row.Components...)
	}
	return all
}
