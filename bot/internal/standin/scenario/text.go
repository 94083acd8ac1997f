package scenario

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/jehu/jehu/bot/internal/standin"
)

var markupPattern = regexp.MustCompile(`\\.|\*\*|<@\d+>|<#\d+>`)

// plain drops bold and names mentions. What is escaped stays as it is.
func (s *stage) plain(content string) string {
	return markupPattern.ReplaceAllStringFunc(content, func(found string) string {
		id := strings.Trim(found, "<@#>")
		switch {
		case found == "**":
			return ""
		case strings.HasPrefix(found, "<@"):
			return "@" + s.name(id)
		case strings.HasPrefix(found, "<#"):
			if channel := s.discord.ChannelByID(id); channel != nil {
				return "#" + channel.Name
			}
		}
		return found
	})
}

func (s *stage) name(id string) string {
	if user := s.discord.UserByID(id); user != nil {
		return user.Name
	}
	return id
}

func (s *stage) names(ids []string) []string {
	var names []string
	for _, id := range ids {
		names = append(names, s.name(id))
	}
	return names
}

func (s *stage) messageText(m standin.Message) string {
	var lines []string
	if m.Loading {
		lines = append(lines, "(thinking)")
	}
	if m.Content != "" {
		lines = append(lines, s.plain(m.Content))
	}
	for _, embed := range m.Embeds {
		lines = append(lines, s.plain(fmt.Sprintf("(embed %v)", embed)))
	}
	for _, file := range m.Files {
		lines = append(lines, "(file "+strings.TrimSuffix(file.Name+": "+file.Alt, ": ")+")")
	}
	for _, row := range m.Rows {
		var controls []string
		for _, c := range row.Components {
			controls = append(controls, control(c))
		}
		lines = append(lines, strings.Join(controls, " "))
	}
	return strings.Join(lines, "\n")
}

func control(c standin.Component) string {
	text := c.Label
	if c.Type == standin.Menu {
		var options []string
		for _, option := range c.Options {
			label := option.Label + aside(option.Description)
			if option.Default {
				label += " ✓"
			}
			options = append(options, label)
		}
		text = c.Placeholder + ": " + strings.Join(options, " | ")
	}
	if c.Disabled {
		text += " (disabled)"
	}
	return "[" + text + "]"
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
		lines = append(lines, field.Label+aside(field.Placeholder)+": "+field.CustomID+"="+field.Value)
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

func (s *stage) entryText(e standin.Entry) string {
	switch e.Kind {
	case standin.FormShown:
		return formText(e.Form)
	case standin.Suggested:
		return suggestionsText(e.Suggestions)
	default:
		return s.messageText(e.Message)
	}
}

func (s *stage) replyText(reply standin.Reply) string {
	if reply.Form != nil {
		return formText(*reply.Form)
	}
	if reply.Callback == standin.Suggestions {
		return suggestionsText(reply.Suggestions)
	}
	var parts []string
	for _, m := range reply.Messages {
		parts = append(parts, s.messageText(m))
	}
	return strings.Join(parts, "\n")
}
