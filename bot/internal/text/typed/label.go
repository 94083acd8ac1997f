package typed

import (
	"slices"
	"strings"
)

var (
	// pastedLabel is the words that a text begins with, up to a colon, a dash, a tab or the line's end.
	pastedLabel = pattern(`^[\s#*_>•-]*(\pL[^:：=\t\n?]*?)[*_ \x{a0}]*(?:[:：=\t\n?]|\s[-–—]\s)[*_]*\s*`)
	// labelsHint begins the part of a field's label that is advice, as in "Grit: how many injuries".
	labelsHint = pattern(`\s*[:(?.,].*`)
)

// WithoutLabel drops the label of a form's field from a value that was pasted with it,
// as in "Flaws: Reckless". The names are the field's own, and its label as it was shown.
// Any other name that the vocabulary has for one of them counts too.
func WithoutLabel(value string, names ...string) string {
	for _, name := range names {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(value), name); ok && labelsHint().MatchString(name) {
			value = strings.TrimLeft(rest, ": \t\r\n")
		}
	}
	var lines []string
	for line := range strings.Lines(value) {
		m := pastedLabel().FindStringSubmatch(line)
		// A list may have its label on every line.
		if m != nil && (len(lines) == 0 || LabelOf(m[1]) == LabelFlaws) && slices.ContainsFunc(names, func(name string) bool { return sameLabel(m[1], name) }) {
			line = line[len(m[0]):]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "")
}

func sameLabel(pasted, name string) bool {
	pasted, name = labelsHint().ReplaceAllString(pasted, ""), labelsHint().ReplaceAllString(name, "")
	label := LabelOf(pasted)
	return Fold(pasted) == Fold(name) || label != "" && label != labelOther && label != LabelOwn && label == LabelOf(name)
}

// endsInLabel finds the longest known label that text ends in.
func endsInLabel(text string) (before string, label Label) {
	before, end := cutEnding(text, func(end string) bool { return LabelOf(end) != "" })
	label = LabelOf(end)
	if label == LabelAbilities && LabelOf(lastWord(before)) == labelOther {
		return "", labelOther // "Special Abilities"
	}
	return before, label
}
