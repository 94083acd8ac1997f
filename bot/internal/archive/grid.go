package archive

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

const (
	maxSpreadsheet = 256 << 10
	// maxCells is the most rows, and the most columns, with anything in them.
	maxCells = 200
)

// grid is a spreadsheet, turned so that each record is one character.
type grid struct {
	headings []string
	records  []record
	// known counts the headings that are an ability or a label.
	known    int
	tooLarge bool
}

// record is a row or a column.
type record struct {
	place words.Phrase
	cells []string
}

func (r record) cell(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}

func (g grid) column(label typed.Label) int {
	return slices.IndexFunc(g.headings, func(heading string) bool { return typed.LabelOf(heading) == label })
}

// hasNames reports whether the grid has a column of names, and something under it.
func (g grid) hasNames() bool { return g.column(typed.LabelName) >= 0 && len(g.records) > 0 }

// withNames returns those of the records that have a word in the column of names, or are headed Rating or Pool.
func (g grid) withNames(records []record) []record {
	names := g.column(typed.LabelName)
	return slices.DeleteFunc(slices.Clone(records), func(r record) bool {
		isScores := slices.ContainsFunc(r.cells, func(cell string) bool { return isScorePart(typed.LabelOf(cell)) })
		return !isScores && !strings.ContainsFunc(r.cell(names), unicode.IsLetter)
	})
}

// findGrid tries each delimiter, and each row and column for the headings. The
// reading that knows the most headings wins.
func findGrid(text []byte) (best grid) {
	for _, delimiter := range ",;\t|" {
		rows, whole := readRows(text, delimiter)
		for turned, records := range [][]record{rows, transpose(rows)} {
			for i, r := range records {
				if known := countKnown(r.cells); known > best.known {
					best = grid{headings: r.cells, records: records[i+1:], known: known, tooLarge: !whole}
					if turned == 1 { // what is above headings is a title, but what is left of them may be a character
						best.records = append(best.withNames(records[:i]), best.records...)
					}
				}
			}
		}
	}
	return best
}

// headedAbility reads a heading such as "Driving", "Driving rating" or "Driving (pool)". The part is LabelRating or LabelPool.
func headedAbility(heading string) (ability fury.Ability, part typed.Label, ok bool) {
	if ability, ok := typed.AbilityCalled(heading); ok {
		return ability, typed.LabelRating, true
	}
	words := strings.FieldsFunc(heading, func(r rune) bool { return r == ' ' || r == '_' || r == '.' })
	if len(words) < 2 {
		return "", "", false
	}
	last := len(words) - 1
	for _, order := range [][2]string{{strings.Join(words[:last], " "), words[last]}, {strings.Join(words[1:], " "), words[0]}} {
		ability, ok := typed.AbilityCalled(order[0])
		if part := typed.LabelOf(order[1]); ok && isScorePart(part) {
			return ability, part, true
		}
	}
	return "", "", false
}

func isScorePart(label typed.Label) bool {
	return label == typed.LabelRating || label == typed.LabelPool
}

func countKnown(cells []string) int {
	known := map[string]bool{}
	for _, cell := range cells {
		if ability, _, ok := headedAbility(cell); ok {
			known[string(ability)] = true
		} else if label := typed.LabelOf(cell); label != "" && !isScorePart(label) {
			known[string(label)] = true
		}
	}
	return len(known)
}

// readRows returns the rows that aren't empty, and whether they are all within maxCells.
func readRows(text []byte, delimiter rune) (rows []record, whole bool) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, -1, true, delimiter != '\t'
	whole = true
	for {
		cells, err := reader.Read()
		if err != nil { // with lazy quotes, only the end of the text
			return rows, whole
		}
		line, _ := reader.FieldPos(0)
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
			if chat.Clean(cell) == "" {
				cells[i] = ""
			}
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if !slices.ContainsFunc(cells, hasValue) { // an empty row, or the rule under a Markdown table's headings
			continue
		}
		if len(rows) == maxCells {
			return rows, false
		}
		whole = whole && len(cells) <= maxCells
		rows = append(rows, record{words.Say("sheets.line", line), cells[:min(len(cells), maxCells)]})
	}
}

// hasValue is false of an empty cell, and of what programs and people put in a cell that has no value.
func hasValue(cell string) bool {
	return strings.Trim(cell, "-–—: ") != "" && !slices.Contains([]string{"NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", `\N`}, cell)
}

func transpose(rows []record) (columns []record) {
	for y, row := range rows {
		for x, cell := range row.cells {
			if x == len(columns) {
				columns = append(columns, record{words.Say("sheets.column", x+1), make([]string, len(rows))})
			}
			columns[x].cells[y] = cell
		}
	}
	return columns
}
