package typed

import (
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

var (
	markdown = pattern("\\*\\*|__|```\\w*|`|^ *#+ |^ *-# ")
	escaped  = pattern(`\\([^\pL\d\s])`)

	// numberFirst is a line that begins with a rating, or with a signed number such as Armor's.
	numberFirst = pattern(`^(?:[-+(]?\d|:)`)
	// endsInScore is a line whose last item is whole.
	endsInScore = pattern(`\d[*)\]]*$`)
	anyRating   = pattern(`\pL ?:? ?\d`)
	// trailingWords are those of a line's last item, and leadingWords those before a line's first number or mark.
	trailingWords = pattern(`(?:\pL[\pL\pM' -]*)$`)
	leadingWords  = pattern(`^\pL[\pL\pM' -]*`)
)

// blockLines returns the lines that hold a word or a number, without their markdown.
// Where a narrow column broke an item of a list in two, its lines are joined again.
func blockLines(text string) []string {
	var lines []string
	for line := range strings.SplitSeq(withoutLookalikes(text), "\n") {
		line = withoutMarkdown(line)
		if last := len(lines) - 1; last >= 0 {
			if joined, ok := joinWrapped(lines[last], line); ok {
				lines[last] = joined
				continue
			}
		}
		line = bullet().ReplaceAllString(line, "")
		if strings.Trim(line, itemSeparators+"-=_*:") != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// joinWrapped joins two lines if the second goes on with the first one's last item.
func joinWrapped(line, next string) (string, bool) {
	if next == "" {
		return "", false
	}
	// Only the end of the line matters, however long joining has made it.
	end := line[max(len(line)-4*MaxName, 0):]
	tail := trailingWords().FindString(strings.TrimRight(end, ": "))
	head := strings.TrimSpace(leadingWords().FindString(next))
	switch {
	case strings.HasSuffix(end, "/") && isDigit(next[0]), endsInScore().MatchString(end) && next[0] == '/':
		return line + next, true
	case strings.HasSuffix(end, "-") && strings.HasSuffix(tail, "-") && !strings.HasSuffix(tail, " -") && head != "":
		if _, name := cutEnding(tail+head, isAbility); name != "" || !unicode.IsLower([]rune(head)[0]) {
			return line + next, true
		}
		return strings.TrimSuffix(line, "-") + next, true
	case strings.Count(end, "(") > strings.Count(end, ")") && (strings.Contains(next, ")") || !isCapitalised(next)),
		strings.HasSuffix(end, ",") && anyRating().MatchString(end) && head != "" && !strings.Contains(next, ":"),
		next[0] == '(' && endsInScore().MatchString(end),
		numberFirst().MatchString(next) && awaitsNumber(end, tail),
		head != "" && !strings.HasSuffix(end, ":") && splitsName(end, tail, head):
		return line + " " + next, true
	}
	return "", false
}

// awaitsNumber reports whether a line ends in a name whose number may be on the next.
func awaitsNumber(line, tail string) bool {
	_, label := endsInLabel(tail)
	_, ability := cutEnding(strings.TrimRight(tail, " -"), isAbility)
	inList := tail != "" && anyRating().MatchString(line) || strings.HasSuffix(line, ")") && !endsInScore().MatchString(line)
	return label != LabelAbilities && (ability != "" || label != "" || inList)
}

// splitsName reports whether the words at a line's end and at the next one's start are one name.
func splitsName(line, tail, head string) bool {
	if tail == "" {
		return false
	}
	isKnown := func(name string) bool { return isAbility(name) || LabelOf(name) != "" || isInvestigative(name) }
	if _, name := cutEnding(tail+" "+head, isKnown); len(name) > len(head) {
		return true
	}
	// Another game's ability is known only by its place: after a comma in a list, and with no number yet.
	before := strings.TrimSpace(strings.TrimSuffix(line, tail))
	return strings.HasSuffix(before, ",") && anyRating().MatchString(before) && !isKnown(tail) && !isKnown(head) && couldNameAbility(tail+" "+head)
}

func withoutMarkdown(line string) string {
	return escaped().ReplaceAllString(chat.Clean(markdown().ReplaceAllString(line, "")), "$1")
}
