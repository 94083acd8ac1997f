package typed

import (
	"math"
	"regexp"
	"strings"
	"unicode"
)

// Heading is a name with a list under it.
type Heading struct {
	Head  string
	Items []string
}

var (
	headEnd = regexp.MustCompile(`[:：=\t—→]|\s(?:--?>?|–)\s`)
	// bracketed is "Boxer (left hook, jab)", whose closing bracket may be missing.
	bracketed = regexp.MustCompile(`([^()\[\]]+)[(\[]([^()\[\]]*)[)\]]?`)
	emphasis  = regexp.MustCompile(`(?m)\*\*|__|^#+ `)
	// fullStop ends a list, and is not the last point of "P.I." or "...".
	fullStop = regexp.MustCompile(`((?:^|\s)[^\s.]+)\.$`)
)

// Headed reads lines such as "Investigator: eye for detail, contacts". Brackets
// or a dash do as well as the colon, and a semicolon as well as a line end
// before the next heading. A line with no heading of its own lists the items of
// the heading that it is indented or bulleted under, or whose colon it follows.
// Any other lists headings. Lines may be labelled "Trademark:" and "Edges:".
func Headed(text string) []Heading {
	var o outline
	for _, line := range headedLines(emphasis.ReplaceAllString(text, "")) {
		o.read(line)
	}
	return o.headings
}

// outline is the headings read so far.
type outline struct {
	headings []Heading
	// depth is the last heading's, and open says that nothing followed its colon.
	depth int
	open  bool
}

func (o *outline) read(line string) {
	depth := depthOf(line)
	line = bullet.ReplaceAllString(strings.TrimSpace(line), "")
	head, rest, headed := cutHead(line)
	under := len(o.headings) > 0
	switch label := Fold(head); {
	case line == "":
		o.open = false
	case headed && among(label, "trademark trademarks"):
		o.addBare(rest, depth)
		if o.open = false; len(phrases(rest)) == 0 {
			// What is bulleted under the label is headings.
			o.depth = math.MaxInt
		}
	case headed && under && (label == "" || among(label, "edge edges")):
		o.addItems(rest)
		o.open = len(phrases(rest)) == 0
	case headed:
		o.add(head, rest, depth)
		o.open = len(phrases(rest)) == 0
	case under && (depth > o.depth || (o.open && depth == 0)):
		o.addItems(line)
	default:
		o.addBare(line, depth)
		o.open = false
	}
}

func (o *outline) add(head, list string, depth int) {
	o.headings, o.depth = append(o.headings, Heading{Head: strings.Join(phrases(head), ", ")}), depth
	o.addItems(list)
}

// addItems adds to the last heading or, rather than lose them, to a blank one.
func (o *outline) addItems(list string) {
	for _, item := range phrases(list) {
		if len(o.headings) == 0 {
			o.headings = []Heading{{}}
		}
		last := &o.headings[len(o.headings)-1]
		last.Items = append(last.Items, item)
	}
}

// addBare adds a list of headings, any of which may have its items in brackets.
func (o *outline) addBare(list string, depth int) {
	for list != "" {
		heads, inside := list, ""
		at := bracketed.FindStringSubmatchIndex(list)
		if at == nil {
			list = ""
		} else {
			heads, inside, list = list[:at[3]], list[at[4]:at[5]], strings.TrimLeft(list[at[1]:], " .")
		}
		for _, head := range phrases(heads) {
			o.add(head, "", depth)
		}
		o.addItems(inside)
	}
}

// cutHead parts a line at its first colon or dash outside brackets.
func cutHead(line string) (head, rest string, found bool) {
	for _, at := range headEnd.FindAllStringIndex(line, -1) {
		if head = line[:at[0]]; strings.Count(head, "(") <= strings.Count(head, ")") {
			return head, line[at[1]:], true
		}
	}
	return "", "", false
}

func phrases(list string) []string {
	return List(fullStop.ReplaceAllString(strings.TrimSpace(list), "$1"))
}

// depthOf orders lines by indent, then as plain, numbered and bulleted. One
// stray space is no indent.
func depthOf(line string) int {
	text := strings.TrimLeftFunc(line, unicode.IsSpace)
	indent := len([]rune(strings.ReplaceAll(line[:len(line)-len(text)], "\t", "  "))) / 2
	switch {
	case !bullet.MatchString(text):
		return 3 * indent
	case isDigit(text[0]):
		return 3*indent + 1
	}
	return 3*indent + 2
}

// headedLines splits at line ends, and at semicolons that a heading follows.
func headedLines(text string) []string {
	var lines []string
	for line := range strings.SplitSeq(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		for i, part := range strings.Split(line, ";") {
			if _, _, headed := cutHead(part); i > 0 && !headed {
				lines[len(lines)-1] += ";" + part
			} else {
				lines = append(lines, part)
			}
		}
	}
	return lines
}
