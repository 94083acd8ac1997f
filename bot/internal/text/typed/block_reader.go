package typed

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jehu/jehu/rules/fury"
)

const blockWord = `\pL[\pL\pM']*(?:2[hH]\pL*)?`

var (
	// rated is a name, a number and any asides: "Shooting (pistol): 5/8 (7-9)" or "Driving (24)". Its
	// groups are the name, an aside before the number, the number, the number if bracketed, and asides after it.
	rated = pattern(`^(` + blockWord + `(?:[- ]` + blockWord + `){0,4})( ?\([^()\d]*\))?(?:[ :=|.]*| ?- |-)` +
		`(?:([-+]?\d+(?:\.\d+)?(?: ?/ ?\d+)*)\*?|\((\d+)\))((?: ?\([^()]*\)| ?\[[^\[\]]*\])*)(?:$|[ ,;·|.&/])`)
	labelFirst = pattern(`^([^:,;·|()]+?) ?:`)
	npcMark    = pattern(`(?i) ?\((?:npc|pnj|pdm)\b[^()]*\)$`)
	andFirst   = pattern(`^(?:and|et|e) `)
)

// itemSeparators are what parts the items of a line.
const itemSeparators = " ,;·|&/."

// blockReader reads a stat block an item at a time. An item is a rating, a label, or a run of other words.
type blockReader struct {
	Block
	notes  []string
	unread []unread
	// listing says that abilities are being listed, so that a strange name with a number is one too.
	listing bool
	// capitals says that the block writes abilities with a capital, so that words without one are prose.
	capitals bool
	// labelled says that a line such as Hit Threshold was met.
	labelled bool
	// noting says that the last item of this line went to the notes, and gap is what followed the last item.
	noting bool
	gap    string
	err    error
}

func newBlockReader() *blockReader {
	return &blockReader{Block: Block{Scores: Scores{}}, listing: true}
}

func (r *blockReader) readLines(lines []string) {
	if len(lines) > 1 && r.Name == "" && isTitle(lines[0], lines[1]) {
		r.title(lines[0])
		lines = lines[1:]
	}
	for _, line := range lines {
		r.noting = false
		for rest := strings.TrimLeft(line, itemSeparators); rest != ""; {
			length := r.item(rest)
			after := rest[len(strings.TrimRight(rest[:length], itemSeparators)):]
			rest = strings.TrimLeft(after, itemSeparators)
			r.gap = after[:len(after)-len(rest)]
			if rest == "" && r.noting && r.gap == "." {
				r.notes[len(r.notes)-1] += "."
			}
		}
	}
}

// isTitle reports whether a first line is a name, as even "Biker 2" is above a list.
func isTitle(first, second string) bool {
	if m := rated().FindStringSubmatch(first); m != nil {
		return len(m[0]) == len(first) && beforeAbility(m[1]) == "" && !beginsAbility(m[1]) && LabelOf(m[1]) == "" && strings.ContainsAny(second, ",·")
	}
	_, _, isUnread := unreadRating(first[:itemLength(first)])
	return !isUnread && !strings.Contains(strings.TrimSuffix(first, ":"), ":") && LabelOf(first) == "" && !beginsAbility(first) && !isDigit(first[0])
}

// title takes a name, unless there is one already or it is too long to be one.
func (r *blockReader) title(text string) {
	name := strings.Trim(npcMark().ReplaceAllString(text, ""), " *_:-")
	if r.Name == "" && utf8.RuneCountInString(name) <= MaxName && Fold(name) != "" {
		r.Name = name
	} else if text != "" {
		r.note(text)
	}
}

func (r *blockReader) note(text string) {
	text = strings.TrimRight(text, itemSeparators)
	if r.noting {
		r.notes[len(r.notes)-1] += r.gap + text
	} else {
		r.notes = append(r.notes, text)
	}
	r.noting = true
}

// item reads what text begins with, and returns its length.
func (r *blockReader) item(text string) int {
	first := len(r.Scores)+len(r.notes) == 0 && r.Name == ""
	if n := len(andFirst().FindString(text)); n > 0 && !r.noting {
		return n
	}
	length := r.label(text, first)
	if length > 0 {
		return length
	}
	if m := rated().FindStringSubmatch(text); m != nil {
		return r.readRating(writtenRating{item: m[0], name: m[1], number: m[3] + m[4], asides: m[2] + m[5], after: text[len(m[0]):]}, first)
	}
	n := itemLength(text)
	if LabelOf(text[:n]) == LabelAbilities && !strings.HasPrefix(text[n:], ".") {
		r.listing, r.noting = true, false
		return n
	}
	if ability, value, ok := unreadRating(text[:n]); ok {
		if _, spelled := whole(plain(value)); spelled {
			return r.readRating(writtenRating{item: text[:n], name: string(ability), number: value}, false)
		}
		r.unread = append(r.unread, unread{ability, text[:n]})
		r.note(text[:n])
		return n
	}
	// A line of prose between the name and the abilities doesn't end their list.
	r.listing = r.listing && len(r.Scores) == 0 && !r.labelled
	r.note(text[:n])
	return n
}

// writtenRating is an item that has a rating's shape, in its parts, and the rest of its line after it.
type writtenRating struct{ item, name, number, asides, after string }

// readRating keeps or notes an item, and returns the length that it has read. First says that nothing has come before it.
func (r *blockReader) readRating(w writtenRating, first bool) int {
	if before := beforeAbility(w.name); first && before != "" && (isCapitalised(lastWord(before)) || couldNameAbility(before)) {
		r.title(before)
		return len(before)
	}
	// A sentence of its own is prose, and so is one that goes on past the number.
	ownSentence := strings.HasSuffix(w.item, ".") && !strings.ContainsAny(r.gap, ",;·&") && r.gap != " " || strings.HasPrefix(r.gap, ".")
	isProse := ownSentence || r.capitals && !isCapitalised(w.name) || strings.HasSuffix(w.item, " ") && continuesSentence(w.after)
	kept := r.rate(w.name, w.number, isProse)
	if !kept {
		r.listing = false
		r.note(w.item)
		return len(w.item)
	}
	r.noting = false
	if w.asides != "" {
		r.notes = append(r.notes, strings.TrimRight(w.item, itemSeparators))
	}
	return len(w.item)
}

// label reads a label and its colon, with what belongs to them, and returns their length or 0.
func (r *blockReader) label(text string, first bool) int {
	m := labelFirst().FindStringSubmatch(text)
	if m == nil {
		return 0
	}
	before, label := endsInLabel(m[1])
	rest := text[len(m[0]):]
	switch {
	case before != "" && first && label == LabelAbilities && !hasAbility(before):
		r.title(before)
		return len(before)
	case before != "": // the label ends a longer phrase, which is read as any other words
	case label == LabelAbilities:
		r.listing, r.noting = true, false
		return len(m[0])
	case label == LabelName && r.Name == "":
		n := itemLength(rest)
		r.title(strings.TrimSpace(rest[:n]))
		return len(m[0]) + n
	case label == LabelVehicle && r.Vehicle == nil && vehicleIn(rest) != nil:
		r.Vehicle = vehicleIn(rest)
		r.noting = false
		return len(text)
	case label == LabelNotes:
		r.listing, r.noting = false, false
		r.note(strings.TrimSpace(rest))
		return len(text)
	case label == "" && first && !hasAbility(m[1]) && rated().MatchString(strings.TrimSpace(rest)):
		r.title(m[1])
		return len(m[0])
	case label != "" && label != LabelOwn:
		r.labelled = true
	}
	return 0
}

// rate keeps a rating, and reports whether name and number were one. Of what
// reads as prose, it takes only an ability that the vocabulary knows.
func (r *blockReader) rate(name, number string, isProse bool) bool {
	if label := LabelOf(name); label != "" && label != LabelOwn {
		r.labelled = true
		return false
	}
	ability, known := AbilityCalled(name)
	r.capitals = r.capitals || known && isCapitalised(name)
	if a, err := Ability(name); err == nil && r.listing && couldNameAbility(name) {
		ability, known = a, true
	}
	switch begun, rest, ok := leadingAbility(name); {
	case known:
	case ok && LabelOf(rest) == LabelRating: // "Driving rating 5"
		ability, known = begun, true
	case ok && begun.Free() > 0: // "Driving d6" is no ability of the block's own
		r.unread = append(r.unread, unread{begun, name + " " + number})
		return false
	default:
		ability = fury.Ability(name)
	}
	score, err := ReadScore(ability, number)
	_, twice := r.Scores[ability]
	switch {
	case err != nil:
		// After Weapons, a signed number is their damage.
		if known && r.listing && (ability != "Weapons" || isDigit(number[0])) {
			r.err = cmp.Or(r.err, err)
		}
		r.unread = append(r.unread, unread{ability, name + " " + number})
		return false
	case twice:
		return false
	case !known:
		same := func(own fury.Ability) bool { return Fold(string(own)) == Fold(name) }
		isOwn := LabelOf(name) == LabelOwn || r.listing && !isProse && couldNameAbility(name)
		if !isOwn || len(r.Own) == MaxOwnAbilities || utf8.RuneCountInString(name) > MaxName || slices.ContainsFunc(r.Own, same) {
			return false
		}
		r.Own = append(r.Own, ability)
	}
	r.Scores[ability], r.listing = score, true
	return true
}

// itemLength measures text up to a comma, a sentence's end or a heading of
// abilities, whichever is first outside brackets.
func itemLength(text string) int {
	depth := 0
	for i, c := range text {
		switch {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth = max(depth-1, 0)
		case depth > 0:
		case strings.ContainsRune(",;·|", c), strings.HasPrefix(text[i:], ". "):
			return i
		case c == ':':
			if before, label := endsInLabel(text[:i]); label == LabelAbilities && before != "" {
				return len(before)
			}
		}
	}
	return len(text)
}
