package discord

import (
	"strconv"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// These shapes stand in for discordgo's, which lack nonces and alt text, and
// leave out the empty lists that silence mentions and clear buttons.
type (
	message struct {
		Content         *string                `json:"content,omitempty"`
		Components      []component            `json:"components"`
		AllowedMentions mentions               `json:"allowed_mentions"`
		Flags           discordgo.MessageFlags `json:"flags"`
		Attachments     []upload               `json:"attachments,omitzero"`
		Nonce           string                 `json:"nonce,omitempty"`
		EnforceNonce    bool                   `json:"enforce_nonce,omitempty"`
	}
	mentions struct {
		Parse [0]string     `json:"parse"`
		Users []chat.UserID `json:"users,omitempty"`
	}
	upload struct {
		ID          string `json:"id"`
		Filename    string `json:"filename"`
		Description string `json:"description,omitempty"`
	}
	component struct {
		Type        discordgo.ComponentType `json:"type"`
		Components  []component             `json:"components,omitempty"`
		CustomID    string                  `json:"custom_id,omitempty"`
		Label       string                  `json:"label,omitempty"`
		Style       int                     `json:"style,omitempty"`
		Disabled    bool                    `json:"disabled,omitempty"`
		Placeholder string                  `json:"placeholder,omitempty"`
		Options     []menuOption            `json:"options,omitempty"`
		MinValues   *int                    `json:"min_values,omitempty"`
		MaxValues   int                     `json:"max_values,omitempty"`
		Value       string                  `json:"value,omitempty"`
		MaxLength   int                     `json:"max_length,omitempty"`
		Required    *bool                   `json:"required,omitempty"`
		Description string                  `json:"description,omitempty"`
		Component   *component              `json:"component,omitempty"`
		Default     bool                    `json:"default,omitempty"`
		Content     string                  `json:"content,omitempty"`
		Accessory   *component              `json:"accessory,omitempty"`
		Media       *media                  `json:"media,omitempty"`
	}
	menuOption struct {
		Label       string `json:"label"`
		Value       string `json:"value"`
		Description string `json:"description,omitempty"`
		Default     bool   `json:"default,omitempty"`
	}
	form struct {
		CustomID   string      `json:"custom_id"`
		Title      string      `json:"title"`
		Components []component `json:"components"`
	}
	choice struct {
		Name  string `json:"name"`
		Value any    `json:"value"`
	}
)

// maxPings is the most users that allowed_mentions may list.
const maxPings = 100

func newMessage(m chat.Message, flags discordgo.MessageFlags) message {
	out := message{
		Content:         &m.Content,
		Components:      make([]component, 0, len(m.Rows)),
		AllowedMentions: mentions{Users: m.Pings[:min(len(m.Pings), maxPings)]},
		Flags:           flags | discordgo.MessageFlagsSuppressEmbeds,
	}
	for _, r := range m.Rows {
		if row := newRow(r); len(row.Components) > 0 {
			out.Components = append(out.Components, row)
		}
	}
	for i, f := range m.Files {
		out.Attachments = append(out.Attachments, upload{ID: strconv.Itoa(i), Filename: f.Name, Description: chat.Cut(f.Alt, chat.MaxAltText)})
	}
	if m.Wide {
		out.widen(m)
	}
	return out
}

func newRow(r chat.Row) component {
	row := component{Type: discordgo.ActionsRowComponent, Components: make([]component, 0, len(r.Buttons))}
	for _, b := range r.Buttons {
		row.Components = append(row.Components, component{
			Type: discordgo.ButtonComponent, CustomID: b.ID, Label: b.Label, Style: int(buttonStyle(b.Style)), Disabled: b.Disabled,
		})
	}
	if r.Menu != nil && len(r.Menu.Choices) > 0 {
		row.Components = append(row.Components, newMenu(*r.Menu))
	}
	return row
}

func buttonStyle(s chat.Style) discordgo.ButtonStyle {
	switch s {
	case chat.Blue:
		return discordgo.PrimaryButton
	case chat.Green:
		return discordgo.SuccessButton
	case chat.Red:
		return discordgo.DangerButton
	default:
		return discordgo.SecondaryButton
	}
}

func newMenu(m chat.Menu) component {
	menu := component{Type: discordgo.SelectMenuComponent, CustomID: m.ID, Placeholder: m.Placeholder}
	for _, c := range m.Choices {
		menu.Options = append(menu.Options, menuOption{Label: c.Label, Value: c.Value, Description: c.Note, Default: c.Chosen})
	}
	if m.Many {
		menu.MinValues, menu.MaxValues = new(0), len(m.Choices)
	}
	return menu
}

// The components that are newer than discordgo.
const (
	labelComponent    discordgo.ComponentType = 18
	checkboxComponent discordgo.ComponentType = 23
)

func newForm(f chat.Form) form {
	out := form{CustomID: f.ID, Title: f.Title}
	for _, field := range f.Fields {
		out.Components = append(out.Components, component{Type: labelComponent, Label: field.Label, Description: field.Note, Component: new(newField(field))})
	}
	return out
}

func newField(f chat.Field) component {
	if f.Checkbox {
		return component{Type: checkboxComponent, CustomID: f.Name, Default: f.Value == "true"}
	}
	if len(f.Choices) > 0 {
		menu := newMenu(chat.Menu{ID: f.Name, Placeholder: f.Placeholder, Choices: f.Choices})
		menu.Required = &f.Required
		if !f.Required {
			menu.MinValues = new(0)
		}
		if f.Value != "" {
			for i := range menu.Options {
				menu.Options[i].Default = menu.Options[i].Value == f.Value
			}
		}
		return menu
	}
	style := discordgo.TextInputShort
	if f.Paragraph {
		style = discordgo.TextInputParagraph
	}
	return component{
		Type: discordgo.TextInputComponent, CustomID: f.Name, Style: int(style),
		Value: f.Value, Placeholder: f.Placeholder, MaxLength: f.MaxLength, Required: &f.Required,
	}
}

// newChoices gives each value the type of its option, as Discord demands.
func newChoices(choices []chat.Choice, kind discordgo.ApplicationCommandOptionType) []choice {
	out := make([]choice, 0, len(choices))
	for _, c := range choices {
		if kind != discordgo.ApplicationCommandOptionInteger {
			out = append(out, choice{Name: c.Label, Value: c.Value})
		} else if n, err := strconv.ParseInt(c.Value, 10, 64); err == nil {
			out = append(out, choice{Name: c.Label, Value: n})
		}
	}
	return out
}
