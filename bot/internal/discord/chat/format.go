package chat

import (
	"regexp"
	"strings"
)

var markdown = regexp.MustCompile("\\\\(.)|\\*\\*|`")

// Unescape gives the plain text of markup.
func Unescape(m Markup) string { return Finish(markdown.ReplaceAllString(string(m), "$1")) }

// Verbatim makes users' words safe inside a code block, where nothing can be escaped.
func Verbatim(s string) Markup {
	return Markup(string(wordsStart) + strings.ReplaceAll(s, "`", "'") + string(wordsEnd))
}

var (
	channelMention        = regexp.MustCompile(`<#(\d{17,20})>`)
	escapedChannelMention = regexp.MustCompile(`\\<\\#(\d{17,20})\\>`)
)

// LinkChannels lets the channels that escaped text mentions show by their names again.
func LinkChannels(m Markup) Markup {
	return Markup(escapedChannelMention.ReplaceAllString(string(m), "<#$1>"))
}

// NameChannels replaces each channel's mention, for where Discord is not there to show it.
func NameChannels(text string, name func(ChannelID) string) string {
	if !strings.Contains(text, "<#") {
		return text
	}
	return channelMention.ReplaceAllStringFunc(text, func(mention string) string { return name(ChannelID(strings.Trim(mention, "<#>"))) })
}
