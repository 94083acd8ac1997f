package typed

import (
	"regexp"
	"strings"
)

// Heading is a name with a list under it.
type Heading struct {
	Head  string
	Items []string
}

var headEnd = regexp.MustCompile(`[:：(]|\s[-–—]\s`)

// Headed reads lines such as "Investigator: eye for detail, contacts". Brackets
// or a dash do as well as the colon, and a semicolon as well as a line end
// before the next heading. A line with no heading of its own is a list of
// headings or, if it is indented or bulleted under one that has a colon and
// nothing else, that one's items.
func Headed(text string) []Heading {
	var headings []Heading
	collecting := false
	for _, line := range headedLines(text) {
		at := headEnd.FindStringIndex(strings.TrimSpace(line))
		nested := strings.ContainsAny(line[:1], " \t-*") || strings.HasPrefix(line, "•")
		switch line = strings.TrimSpace(line); {
		case at != nil:
			items := List(strings.TrimRight(line[at[1]:], "). "))
			headings = append(headings, Heading{Head: strings.Join(List(line[:at[0]]), ", "), Items: items})
			collecting = len(items) == 0
		case collecting && nested:
			last := &headings[len(headings)-1]
			last.Items = append(last.Items, List(line)...)
		default:
			for _, head := range List(line) {
				headings = append(headings, Heading{Head: head})
			}
			collecting = false
		}
	}
	return headings
}

// headedLines splits at line ends, and at semicolons that a heading follows.
func headedLines(text string) []string {
	var lines []string
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		for i, part := range strings.Split(line, ";") {
			if last := len(lines) - 1; i > 0 && last >= 0 && !headEnd.MatchString(part) {
				lines[last] += ";" + part
			} else if strings.TrimSpace(part) != "" {
				lines = append(lines, part)
			}
		}
	}
	return lines
}
