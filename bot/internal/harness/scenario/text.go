package scenario

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// reader puts what was shown into the text that assertions and transcripts see.
type reader struct{ discord *standin.Server }

var markupPattern = regexp.MustCompile(`\\.|\*\*|<@\d+>|<#\d+>|</[^:<>]+:\d+>`)

// plain drops bold, names mentions, and shows a clickable command as a code span.
// What is escaped stays as it is.
func (r reader) plain(content string) string {
	return markupPattern.ReplaceAllStringFunc(content, func(found string) string {
		id := strings.Trim(found, "<@#>")
		switch {
		case found == "**":
			return ""
		case strings.HasPrefix(found, "<@"):
			return "@" + r.name(id)
		case strings.HasPrefix(found, "</"):
			name, _, _ := strings.Cut(id, ":")
			return "`" + name + "`"
		case strings.HasPrefix(found, "<#"):
			if channel := r.discord.ChannelByID(id); channel != nil {
				return "#" + channel.Name
			}
		}
		return found
	})
}

func (r reader) name(id string) string {
	if user := r.discord.UserByID(id); user != nil {
		return user.Name
	}
	return id
}

func (r reader) names(ids []string) []string {
	var names []string
	for _, id := range ids {
		names = append(names, r.name(id))
	}
	return names
}

func (r reader) messageText(m standin.Message) string {
	var lines []string
	if m.Loading {
		lines = append(lines, "(thinking)")
	}
	if m.Content != "" {
		lines = append(lines, r.plain(m.Content))
	}
	for _, embed := range m.Embeds {
		lines = append(lines, r.plain(fmt.Sprintf("(embed %v)", embed)))
	}
	for _, file := range m.Files {
		lines = append(lines, "(file "+strings.TrimSuffix(file.Name+": "+file.Alt, ": ")+")")
	}
	for _, row := range m.Rows {
		var controls []string
		for _, c := range row.Components {
			controls = append(controls, controlText(c))
		}
		lines = append(lines, strings.Join(controls, " "))
	}
	return strings.Join(lines, "\n")
}

func controlText(c standin.Component) string {
	text := c.Label
	if c.Type == standin.Menu {
		text = c.Placeholder + ": " + optionsText(c.Options)
	}
	if c.Disabled {
		text += " (disabled)"
	}
	return "[" + text + "]"
}

func optionsText(options []standin.MenuOption) string {
	var labels []string
	for _, option := range options {
		label := option.Label + aside(option.Description)
		if option.Default {
			label += " ✓"
		}
		labels = append(labels, label)
	}
	return strings.Join(labels, " | ")
}

func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

func formText(form standin.Form) string {
	lines := []string{form.Title}
	for _, field := range form.Fields() {
		line := field.Label + aside(field.Description) + aside(field.Placeholder) + ": " + field.CustomID + "=" + field.Value
		if field.Type == standin.Menu {
			line += " [" + optionsText(field.Options) + "]"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func suggestionsText(choices []standin.Choice) string {
	var lines []string
	for _, choice := range choices {
		lines = append(lines, choice.Name)
	}
	return strings.Join(lines, "\n")
}

func (r reader) entryText(e standin.Entry) string {
	switch e.Kind {
	case standin.FormShown:
		return formText(e.Form)
	case standin.Suggested:
		return suggestionsText(e.Suggestions)
	default:
		return r.messageText(e.Message)
	}
}

func (r reader) replyText(reply standin.Reply) string {
	if reply.Form != nil {
		return formText(*reply.Form)
	}
	if reply.Callback == standin.Suggestions {
		return suggestionsText(reply.Suggestions)
	}
	var parts []string
	for _, m := range reply.Messages {
		parts = append(parts, r.messageText(m))
	}
	return strings.Join(parts, "\n")
}
