package typed

import (
	"strings"
)

// Detective is what a Hard City write-up says. What it doesn't say is left zero.
type Detective struct {
	Name        string
	Trademarks  []Heading
	Flaws       []string
	Moxie, Grit *int
}

var (
	// tally is a line such as "Moxie 3 · Grit: 3".
	tally     = pattern(`^\W*(\pL+)[ :=*]*(\d+)\**(?:[ ,;·|*]+(\pL+)[ :=*]*(\d+))?\W*$`)
	sheetMark = pattern(`(?m)^(?:🕵\x{fe0f}?|:detective:) `)
)

// WriteUp reads trademarks as Headed does, and sets apart the lines that give
// a name, flaws, Moxie or Grit.
func WriteUp(text string) (d Detective) {
	var rest strings.Builder
	for line := range strings.Lines(text) {
		head, name, _ := cutHead(emphasis().ReplaceAllString(line, ""))
		if LabelOf(head) == LabelName && d.Name == "" && rest.Len() == 0 {
			d.Name = strings.TrimSpace(name)
			continue
		}
		isTally := d.readTally(line)
		if !isTally {
			rest.WriteString(line)
		}
	}
	text = rest.String()
	if d.Moxie != nil {
		text = sheetMark().ReplaceAllString(text, "")
	}
	for _, h := range Headed(text) {
		if LabelOf(h.Head) != LabelFlaws {
			d.Trademarks = append(d.Trademarks, h)
		} else if len(h.Items) != 1 || !None(h.Items[0]) {
			d.Flaws = append(d.Flaws, h.Items...)
		}
	}
	return d
}

// readTally takes the Moxie and Grit of a line that has nothing else, and reports whether it was one.
func (d *Detective) readTally(line string) bool {
	m := tally().FindStringSubmatch(plain(line))
	if m == nil {
		return false
	}
	fields := map[Label]**int{LabelMoxie: &d.Moxie, LabelGrit: &d.Grit}
	first, second := fields[LabelOf(m[1])], fields[LabelOf(m[3])]
	if first == nil || second == nil && m[3] != "" {
		return false
	}
	*first = new(atoi(m[2]))
	if second != nil {
		*second = new(atoi(m[4]))
	}
	return true
}
