package typed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jehu/jehu/rules/fury"
)

// maxBlockBytes is more than any block that StatBlock takes.
const maxBlockBytes = utf8.UTFMax * MaxBlock

// section is a line that could be a character's name, with the lines under it.
type section struct {
	// start is its offset in the whole text, and open its text without any secrets.
	start int
	open  string
	// style is how its first line is marked, such as "##" or "**".
	style string
	// setOff says that a blank line, a rule or the start of the text is above it, or that it is a heading.
	setOff, named bool
}

// SplitBlocks parts a text that holds several stat blocks, each under its name. A block
// ends where a name is followed by an ability that the block already has, or by any
// ratings if that name is set out as the block's own was. What comes before the first
// name is moved to the end of the first block.
func SplitBlocks(text string) (blocks []string) {
	var firsts []section
	var seen []fury.Ability
	sections := splitSections(text)
	afterRatings := 0 // the first section since the last that had ratings
	for i, s := range sections {
		abilities := abilitiesIn(s.open)
		if len(abilities) == 0 {
			continue
		}
		first := likeliestName(sections[afterRatings : i+1])
		repeats := slices.ContainsFunc(abilities, func(a fury.Ability) bool { return slices.Contains(seen, a) })
		if len(firsts) == 0 || first.named && (repeats || setOutAlike(first, firsts[len(firsts)-1])) {
			firsts, seen = append(firsts, first), nil
		}
		seen, afterRatings = append(seen, abilities...), i+1
	}
	if len(firsts) < 2 {
		return []string{text}
	}
	for i, first := range firsts {
		end := len(text)
		if i+1 < len(firsts) {
			end = firsts[i+1].start
		}
		blocks = append(blocks, text[first.start:end])
	}
	blocks[0] += "\n" + text[:firsts[0].start]
	return blocks
}

func setOutAlike(a, b section) bool { return a.setOff && b.setOff && b.named && a.style == b.style }

// likeliestName picks among sections that lead up to some ratings: the last that is set off, or else the last.
func likeliestName(sections []section) section {
	for _, s := range slices.Backward(sections) {
		if s.setOff && s.named {
			return s
		}
	}
	return sections[len(sections)-1]
}

func abilitiesIn(text string) (abilities []fury.Ability) {
	r := newBlockReader()
	r.readLines(blockLines(text[:min(len(text), maxBlockBytes)]))
	for ability := range r.Scores {
		if isAbility(string(ability)) {
			abilities = append(abilities, ability)
		}
	}
	return abilities
}

func splitSections(text string) []section {
	open := maskSecrets(text)
	lines := slices.Collect(strings.Lines(open))
	sections := []section{{}}
	offset, previous := 0, ""
	for i, raw := range lines {
		line := withoutMarkdown(withoutLookalikes(raw))
		next := ""
		if i+1 < len(lines) {
			next = withoutMarkdown(withoutLookalikes(lines[i+1]))
		}
		_, wrapped := joinWrapped(previous, line)
		style := raw[:len(raw)-len(strings.TrimLeft(raw, "#*_"))]
		setOff := strings.Trim(previous, itemSeparators+"-=_*~") == "" || strings.HasPrefix(style, "#")
		if (setOff || !wrapped && !strings.HasSuffix(previous, ",")) && beginsBlock(line, next, setOff) {
			sections = append(sections, section{start: offset, style: style, setOff: setOff, named: true})
		}
		offset, previous = offset+len(raw), line
	}
	for i := range sections {
		end := len(open)
		if i+1 < len(sections) {
			end = sections[i+1].start
		}
		sections[i].open = open[sections[i].start:end]
	}
	return sections
}

// beginsBlock reports whether a line is a name, or begins with one as "Thug: Health 5" does.
func beginsBlock(line, next string, setOff bool) bool {
	line = bullet().ReplaceAllString(line, "")
	if head, _, _ := strings.Cut(line, ":"); LabelOf(head) == LabelName {
		return true
	}
	introduces := strings.HasSuffix(line, ":") && !isCapitalised(lastWord(line)) // such as "As a wolf:"
	first, _ := utf8.DecodeRuneInString(line)
	if line == "" || unicode.IsLower(first) && !setOff || introduces || len(line) > maxBlockBytes {
		return false
	}
	if anyRating().MatchString(line) {
		r := newBlockReader()
		r.readLines([]string{line})
		if r.Name != "" && len(r.Scores) > 0 {
			return true
		}
	}
	_, wraps := joinWrapped(line, next)
	short := utf8.RuneCountInString(npcMark().ReplaceAllString(line, "")) <= MaxName
	return short && letterRun().MatchString(line) && !wraps && !strings.HasSuffix(line, ".") && !strings.HasSuffix(line, ",") && isTitle(line, next)
}
