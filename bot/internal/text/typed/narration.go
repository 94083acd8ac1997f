package typed

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

var (
	optionName  = pattern(`(?i)(?:^|[\s\p{Z}])(points|raise|move|target|narration|difficulty|character|table|spend|action)[\s\p{Z}]*[:：]`)
	raiseOption = pattern(`raise ?: ?(?:true|false|yes|no)(?:\W*$| [a-z]+ ?:)`)
	// quotedNarration is quoted text at the end that follows a number, a Raise or a move
	// other than Ram, after which it would be a name.
	quotedNarration = pattern(`(?is)^(.*(?:\d|raise|swerve|dash)[\s\p{Z},.!]+)["“„«](.*)["”“»][\s\p{Z}]*$`)
)

// partNarration parts an order from its narration, which is left as typed.
func partNarration(text string) (order, narration string, err error) {
	text = unwrap(text)
	if at := optionName().FindStringSubmatchIndex(text); at != nil && !strings.ContainsAny(text[:at[0]], ":：") {
		// "spend:" and "raise:" are how plain orders go too.
		if !among(plain(text[at[2]:at[3]]), "spend raise") || raiseOption().MatchString(plain(text)) {
			return fromOptions(text[:at[0]], text[at[0]:])
		}
	}
	if m := quotedNarration().FindStringSubmatch(text); m != nil && !strings.ContainsAny(m[1], ":：") {
		return m[1], m[2], nil
	}
	// A colon starts the narration, unless all that follows it up to the next
	// is more of the order, as in "spend: 3" or "3: raise".
	for at, r := range text {
		if ascii(r) != ':' {
			continue
		}
		after := text[at+len(string(r)):]
		if strings.TrimSpace(after) == "-" { // which removes a narration
			return text[:at], after, nil
		}
		next, _, _ := strings.Cut(strings.Map(ascii, after), ":")
		list := splitWords(next)
		if !slices.ContainsFunc(list, func(w word) bool { return w.key != "" }) && strings.TrimSpace(after) != "" ||
			slices.ContainsFunc(list, func(w word) bool { return !w.numeric() && !w.verb() && !w.filler() }) {
			return text[:at], after, nil
		}
	}
	return text, "", nil
}

// unwrap takes off the quotes or backticks of an example that was copied whole.
func unwrap(text string) string {
	runes := []rune(strings.TrimSpace(text))
	for len(runes) > 1 && strings.ContainsRune("\"'`", ascii(runes[0])) && ascii(runes[0]) == ascii(runes[len(runes)-1]) {
		runes = runes[1 : len(runes)-1]
	}
	return string(runes)
}

// fromOptions rewrites a slash command that arrived as text in plain words.
func fromOptions(command, options string) (order, narration string, err error) {
	values := map[string]string{}
	found := optionName().FindAllStringSubmatchIndex(options, -1)
	for i, at := range found {
		name, end := strings.ToLower(options[at[2]:at[3]]), len(options)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		if _, twice := values[name]; twice {
			return "", "", refusal.Ambiguous.Say("dm.option_twice", name)
		}
		if among(name, "character table action") {
			return "", "", refusal.Unreadable.Say("dm.option_as_text", name)
		}
		values[name] = strings.TrimSpace(options[at[1]:end])
	}
	move := values["move"]
	if target := plain(values["target"]); target != "" {
		if bare(values["move"]) != "ram" {
			return "", "", refusal.Unreadable.Say("dm.only_ram")
		}
		move = `ram "` + strings.ReplaceAll(values["target"], `"`, "") + `"`
	}
	parts := []string{command, values["points"], values["spend"], values["difficulty"], move}
	switch raise, given := values["raise"]; {
	case among(bare(raise), "true yes"):
		parts = append(parts, "raise")
	case given && !among(bare(raise), "false no"):
		return "", "", refusal.Unreadable.Say("dm.raise_value", raise)
	}
	return strings.Join(parts, ", "), values["narration"], nil
}
