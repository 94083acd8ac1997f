package typed

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// ListAmong splits a typed list, but not at a comma inside one of the known names.
func ListAmong(text string, known []string) (names []string) {
	var parted [][]string
	for _, name := range known {
		parted = append(parted, List(name))
	}
	for items := List(text); len(items) > 0; {
		n := 1
		for _, parts := range parted {
			if len(parts) > n && len(parts) <= len(items) && slices.EqualFunc(parts, items[:len(parts)], begins) {
				n = len(parts)
			}
		}
		names, items = append(names, strings.Join(items[:n], ", ")), items[n:]
	}
	return names
}

func begins(name, text string) bool { return strings.HasPrefix(Fold(name), Fold(text)) }

// List splits a typed list at line ends, and at commas and semicolons outside
// brackets. It drops bullets and empty items. The items are otherwise as typed.
func List(text string) (items []string) {
	for _, line := range splitLines(text) {
		items = append(items, splitOutside(line, ",;")...)
	}
	for i, item := range items {
		items[i] = bullet().ReplaceAllString(strings.Join(strings.Fields(item), " "), "")
	}
	return slices.DeleteFunc(items, func(item string) bool { return plain(item) == "" })
}

// ListAtAnd is List for text whose items may also be parted by "and", in any language.
func ListAtAnd(text string) []string {
	parts := strings.Fields(text)
	for i, word := range parts {
		if folded := Fold(word); word == "&" || folded == "and" || vocabulary()["order"][folded] == "and" {
			parts[i] = ","
		}
	}
	return List(strings.Join(parts, " "))
}

// bracketPairs returns the offsets of a line's outermost brackets that are closed.
func bracketPairs(line string) (pairs [][2]int) {
	var open []int
	for i, r := range line {
		r = ascii(r)
		switch {
		case r == '(' || r == '[':
			open = append(open, i)
		case (r == ')' || r == ']') && len(open) > 0:
			start := open[len(open)-1]
			for len(pairs) > 0 && pairs[len(pairs)-1][0] > start {
				pairs = pairs[:len(pairs)-1]
			}
			pairs, open = append(pairs, [2]int{start, i}), open[:len(open)-1]
		}
	}
	return pairs
}

// splitOutside splits a line at any of the marks, but not inside a pair of brackets.
func splitOutside(line, marks string) (parts []string) {
	pairs, start := bracketPairs(line), 0
	for i, r := range line {
		if len(pairs) > 0 && i > pairs[0][1] {
			pairs = pairs[1:]
		}
		if strings.ContainsRune(marks, ascii(r)) && (len(pairs) == 0 || i < pairs[0][0]) {
			parts, start = append(parts, line[start:i]), i+utf8.RuneLen(r)
		}
	}
	return append(parts, line[start:])
}

func splitLines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return ascii(r) == '\n' })
}
