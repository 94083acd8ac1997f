package typed

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Heading is a name with a list under it.
type Heading struct {
	Head  string
	Items []string
}

var (
	headEnd = pattern(`[:：=\t—→]|\s(?:--?>?|–)\s`)
	// innerLabel may be a label in mid-line: up to three words after a mark, or one after a space.
	innerLabel = pattern(`(?:[.,;:(\[|/·—–]|\s-)\s*(\pL+(?: \pL+){0,2}) ?[:：]|\s(\pL+) ?[:：]`)
	emphasis   = pattern(`(?m)\*\*|__|^#+ `)
	// fullStop ends a list, and is not the last point of "P.I." or "...".
	fullStop = pattern(`((?:^|\s)[^\s.]+)\.$`)
)

// Headed reads lines such as "Investigator: eye for detail, contacts". Brackets
// or a dash do as well as the colon, and a semicolon as well as a line end
// before the next heading. A line with no heading of its own lists the items of
// the heading that it is indented or bulleted under, or whose colon it follows.
// Any other lists headings. "Trademarks:" labels headings, "Edges:" and
// "Triggers:" label items, and "Flaws:" is a heading, even in mid-line.
func Headed(text string) []Heading {
	var o outline
	for _, line := range headedLines(emphasis().ReplaceAllString(text, "")) {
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
	// labelled says that the last list began with a label, so that what is
	// bulleted under it is items, even with a colon.
	labelled bool
}

func (o *outline) read(line string) {
	depth := depthOf(line)
	line = bullet().ReplaceAllString(strings.TrimSpace(line), "")
	head, rest, headed := cutHead(line)
	if !headed && isListLabel(LabelOf(line)) && depth == 0 {
		head = line
	}
	under, empty := len(o.headings) > 0, len(phrases(rest)) == 0
	switch label := LabelOf(head); {
	case line == "":
		o.open = false
	case label == LabelTrademarks:
		// What is bulleted under the label is headings.
		o.open, o.labelled, o.depth = false, false, math.MaxInt
		if _, _, again := cutHead(rest); again {
			o.read(strings.TrimSpace(rest))
		} else {
			o.addBare(rest, depth)
		}
	case label == labelEdges && under:
		o.addEdges(rest)
		o.open, o.labelled = empty, empty
		if empty {
			o.depth = depth
		}
	case headed && under && Fold(head) == "":
		o.addItems(rest)
		o.open = empty
	case label == LabelFlaws:
		o.add(head, rest, depth)
		o.open, o.labelled = empty, true
	case headed && o.labelled && (depth > o.depth || o.open && o.inFlaws()):
		o.addItems(line)
	case headed:
		o.add(head, rest, depth)
		o.open = empty
	case under && (depth > o.depth || (o.open && depth == 0)):
		o.addItems(line)
	default:
		o.addBare(line, depth)
		o.open = false
	}
}

func isListLabel(label Label) bool {
	return label == LabelTrademarks || label == labelEdges || label == LabelFlaws
}

func (o *outline) inFlaws() bool { return LabelOf(o.headings[len(o.headings)-1].Head) == LabelFlaws }

// addEdges adds to the last trademark, which may be before the flaws.
func (o *outline) addEdges(list string) {
	if last := len(o.headings) - 1; last > 0 && o.inFlaws() {
		o.headings[last-1], o.headings[last] = o.headings[last], o.headings[last-1]
	}
	if !None(list) {
		o.addItems(list)
	}
}

func (o *outline) add(head, list string, depth int) {
	o.headings, o.depth = append(o.headings, Heading{Head: strings.Join(phrases(head), ", ")}), depth
	o.labelled = false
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
		var heads, inside string
		heads, inside, list = cutBracketed(list)
		for _, head := range phrases(heads) {
			o.add(head, "", depth)
		}
		o.addItems(inside)
	}
}

// cutBracketed parts "Boxer (left hook, jab), Cop". The closing bracket may be missing.
func cutBracketed(list string) (before, inside, after string) {
	open := strings.IndexAny(list, "([")
	if open < 0 || strings.TrimSpace(list[:open]) == "" {
		return list, "", ""
	}
	if pairs := bracketPairs(list[open:]); len(pairs) > 0 && pairs[0][0] == 0 {
		end := open + pairs[0][1]
		_, size := utf8.DecodeRuneInString(list[end:])
		return list[:open], list[open+1 : end], strings.TrimLeft(list[end+size:], " .")
	}
	return list[:open], list[open+1:], ""
}

// cutHead parts a line at its first colon or dash outside brackets.
func cutHead(line string) (head, rest string, found bool) {
	for _, at := range headEnd().FindAllStringIndex(line, -1) {
		head = line[:at[0]]
		if strings.Count(head, "(") <= strings.Count(head, ")") {
			return head, line[at[1]:], true
		}
	}
	return "", "", false
}

func phrases(list string) []string {
	return List(fullStop().ReplaceAllString(strings.TrimSpace(list), "$1"))
}

// depthOf orders lines by indent, then as plain, numbered and bulleted. One
// stray space is no indent.
func depthOf(line string) int {
	text := strings.TrimLeftFunc(line, unicode.IsSpace)
	indent := len([]rune(strings.ReplaceAll(line[:len(line)-len(text)], "\t", "  "))) / 2
	switch {
	case !bullet().MatchString(text):
		return 3 * indent
	case isDigit(text[0]):
		return 3*indent + 1
	}
	return 3*indent + 2
}

// headedLines splits at line ends, before labels, and at semicolons that a heading follows.
func headedLines(text string) []string {
	var lines []string
	for whole := range strings.SplitSeq(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		for _, line := range splitAtLabels(whole) {
			for i, part := range splitOutside(line, ";") {
				if _, _, headed := cutHead(part); i > 0 && !headed {
					lines[len(lines)-1] += ";" + part
				} else {
					lines = append(lines, part)
				}
			}
		}
	}
	return lines
}

// splitAtLabels begins a line at each label. In brackets, that of edges is just
// dropped. "Hair Trigger: quick" has no label, since nothing sets it off.
func splitAtLabels(line string) (lines []string) {
	several := strings.Count(line, ":") > 1
	for from := 0; ; {
		at := innerLabel().FindStringSubmatchIndex(line[from:])
		if at == nil {
			return append(lines, line)
		}
		marked := at[2] >= 0
		start, end := from+max(at[2], at[4]), from+max(at[3], at[5])
		before, label, after := line[:start], LabelOf(line[start:end]), line[from+at[1]:]
		setOff := marked || strings.ContainsAny(before, ":)") || several && line[end-1] == 's'
		switch {
		case !isListLabel(label) && marked:
			from = start // its last word may be one
		case !isListLabel(label), !setOff, !strings.ContainsFunc(before, unicode.IsLetter):
			from = end
		case strings.Count(before, "(") > strings.Count(before, ")"):
			from = end
			if label == labelEdges {
				line = strings.TrimRight(before, " .") + "," + after
				from = len(line) - len(after)
			}
		default:
			lines, line, from = append(lines, strings.TrimRight(before, " ,;|/·—–-")), line[start:], 0
		}
	}
}
