package typed

import (
	"reflect"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

const (
	buildForm words.Key = "build.form"
	// headings are the words that surround ratings on a sheet.
	headings = "ability abilities general skill skills rating ratings name value score points pts and at in x et e of"
)

var (
	handToHand = pattern(`h(?:and)?[- ]?2[- ]?h(?:and)?`)
	// aside is in brackets, and follows a number or holds none.
	aside    = pattern(`\d[ *]*[(\[][^()\[\]\n]*[)\]]|[(\[][^()\[\]\n\d]*[)\]]`)
	poolOver = pattern(`(\d) ?/ ?(\d+ *(?:$|[,;·|]))`)
	// A hyphen that touches a name is a separator, and not a minus.
	buildToken = pattern(`\pL[\pL\pM']*(?:-\pL[\pL\pM']*)*[-+.]*|[-+]?\.?\d+(?:[./]\d+)*(?: ?[¼½¾])?|\.\.+|[|/&]`)
)

// entry is a name or a number in a build.
type entry struct {
	text   string
	number bool
}

// Build reads the ratings that text names, and no others. It passes over pools,
// as in "13/20", asides in brackets, and the rest of a sheet that was copied
// whole. It refuses with every cause at once. Whether the build is legal is not judged.
func Build(text string) (fury.Build, error) {
	if sheet, ok := readPrinted(text); ok {
		text = sheet.ratings
	}
	scores, _, err := readBuild(text)
	if err != nil {
		// A line's end parts two ratings, unless the text makes sense only with its lines joined again.
		joined, _, joinedErr := readBuild(strings.Join(blockLines(text), "\n"))
		if joinedErr != nil {
			return nil, err
		}
		scores = joined
	}
	return Block{Scores: scores}.Build(), nil
}

// readBuild takes brackets for asides only where they make no sense as ratings,
// as they do in "Driving (24)".
func readBuild(text string) (scores Scores, asides []string, err error) {
	scores, err = readScores(text)
	if err == nil {
		return scores, nil, nil
	}
	scores, err = readScores(aside().ReplaceAllStringFunc(withoutLookalikes(text), func(found string) string {
		at := strings.IndexAny(found, "([")
		asides = append(asides, found[at:])
		return found[:at] + " "
	}))
	return scores, asides, err
}

func readScores(text string) (Scores, error) {
	r := buildReader{scores: Scores{}}
	rows := buildRows(text)
	for i := 0; i < len(rows); i++ {
		row := rows[i]
		if i+1 < len(rows) && stacked(row, rows[i+1]) {
			i++
			for column := range row {
				r.pair(row[column], rows[i][column])
			}
			continue
		}
		for ; len(row) > 0; row = row[1:] {
			if len(row) > 1 && row[0].number != row[1].number {
				r.pair(row[0], row[1])
				row = row[1:]
			} else {
				r.lone(row[0])
			}
		}
	}
	if len(rows) == 0 {
		r.refuse(refusal.Unreadable.Say("build.empty"))
	}
	if r.causes != nil {
		return nil, r.refusal()
	}
	return r.scores, nil
}

// buildRows parts text at line ends, commas and semicolons.
func buildRows(text string) (rows [][]entry) {
	for line := range strings.SplitSeq(strings.Map(ascii, text), "\n") {
		line = plain(line)
		if item := bullet().ReplaceAllString(line, ""); item != "" {
			line = item
		}
		line = numbersAsDigits(handToHand().ReplaceAllString(line, "hand-to-hand"))
		line = poolOver().ReplaceAllString(line, "$1/$2")
		for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == ';' }) {
			if row := entries(part); row != nil {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func entries(part string) (row []entry) {
	var name []string
	flush := func() {
		row = append(row, nameEntries(name)...)
		name = nil
	}
	for _, token := range buildToken().FindAllString(part, -1) {
		switch word := strings.TrimRight(token, "-+.'"); {
		case strings.ContainsAny(token, "0123456789"):
			flush()
			row = append(row, entry{token, true})
		case word == "", among(word, "| / & "+headings), LabelOf(word) == LabelAbilities:
			flush()
		default:
			name = append(name, word)
		}
	}
	flush()
	return row
}

// nameEntries takes words as one name, unless they are several abilities in a row.
func nameEntries(words []string) (row []entry) {
	for rest := words; len(rest) > 0; {
		n := min(len(rest), longestPhrase)
		for ; n > 0; n-- {
			if beginsAbility(strings.Join(rest[:n], " ")) {
				break
			}
		}
		if n == 0 {
			return []entry{{text: strings.Join(words, " ")}}
		}
		row, rest = append(row, entry{text: strings.Join(rest[:n], " ")}), rest[n:]
	}
	return row
}

// stacked reports whether one row holds only names, and the other their numbers.
func stacked(a, b []entry) bool {
	return slices.EqualFunc(a, b, func(x, y entry) bool { return x.number == a[0].number && y.number != x.number })
}

type buildReader struct {
	scores  Scores
	causes  []*refusal.Error
	unknown bool
}

func (r *buildReader) pair(name, number entry) {
	if name.number {
		name, number = number, name
	}
	ability, ok := r.ability(name.text)
	if !ok {
		return
	}
	if _, twice := r.scores[ability]; twice {
		r.refuse(refusal.Ambiguous.Say("build.twice", ability))
	}
	score, err := ReadScore(ability, number.text)
	r.scores[ability] = score
	if err != nil {
		r.refuse(err)
	}
}

func (r *buildReader) lone(e entry) {
	if e.number {
		r.refuse(refusal.Unreadable.Say("build.no_ability", e.text))
	} else if ability, ok := r.ability(e.text); ok {
		r.refuse(refusal.Unreadable.Say("build.no_number", ability))
	}
}

func (r *buildReader) ability(name string) (fury.Ability, bool) {
	ability, err := Ability(name)
	if err == nil {
		return ability, true
	}
	if refusal.As(err).Code == refusal.Unknown {
		r.unknown = true // the abilities are listed once, at the end
		err = refusal.Unknown.Say("build.unknown", name)
	}
	r.refuse(err)
	return "", false
}

func (r *buildReader) refuse(err error) {
	cause := refusal.As(err)
	if !slices.ContainsFunc(r.causes, func(c *refusal.Error) bool { return reflect.DeepEqual(c, cause) }) {
		r.causes = append(r.causes, cause)
	}
}

// refusal lists as many causes as fit one message, under the first one's code.
func (r *buildReader) refusal() error {
	const most = 6
	lines := []words.Phrase{words.Say("build.unreadable")}
	for _, cause := range r.causes[:min(len(r.causes), most)] {
		lines = append(lines, words.Say("line.item", cause.Says))
	}
	return r.causes[0].Code.Saying(words.Lines(append(lines, words.If(len(r.causes) > most, "build.more", len(r.causes)-most),
		words.If(r.unknown, "build.abilities", words.Commas(fury.Abilities()...)), words.Say(buildForm))...))
}
