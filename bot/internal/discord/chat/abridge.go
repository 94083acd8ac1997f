package chat

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// copyNumber ends the name of one of several alike, as in "Biker 12".
var copyNumber = regexp.MustCompile(` ?#?\d{1,3}$`)

// Width is how many columns text takes in a code block: two for a kana or an emoji.
func Width(s string) int { return uniseg.StringWidth(s) }

// Abridge fits a name into a limit of 8 or more, by both Width and Length. It
// cuts at a word's end where it can, and keeps a copy's number. If another of
// the names would then look the same, it keeps the name's end instead or, as a last
// resort, gives its place among them in alphabetical order.
func Abridge(name string, limit int, names ...string) string {
	if size(name) <= limit {
		return name
	}
	forms := []func(string, int) string{keepStart, keepLastWords, keepEnds}
	for _, form := range forms {
		short := form(name, limit)
		clashes := func(other string) bool {
			return other == short || (other != name && size(other) > limit && form(other, limit) == short)
		}
		if short != "" && !slices.ContainsFunc(names, clashes) {
			return short
		}
	}
	place, _ := slices.BinarySearch(slices.Sorted(slices.Values(names)), name)
	mark := "…~" + strconv.Itoa(place+1)
	return leading(name, limit-size(mark)) + mark
}

func size(s string) int { return max(Width(s), Length(s)) }

func keepStart(name string, limit int) string {
	const least = 3 // "Mr…" tells too little
	number := copyNumber.FindString(name)
	name = strings.TrimSuffix(name, number)
	start := leading(name, limit-len(number)-1)
	if end := strings.LastIndexAny(name[:min(len(start)+1, len(name))], " -"); end >= 0 && size(name[:end]) >= least {
		start = name[:end]
	}
	return strings.TrimRight(start, " ,") + "…" + number
}

// keepLastWords returns "" if even the last word is too long.
func keepLastWords(name string, limit int) string {
	for found := true; found; {
		_, name, found = strings.Cut(name, " ")
		if found && size(name) < limit {
			return "…" + name
		}
	}
	return ""
}

func keepEnds(name string, limit int) string {
	const kept = 3
	end := name
	for size(end) > kept {
		_, end, _, _ = uniseg.FirstGraphemeClusterInString(end, -1)
	}
	return leading(name, limit-kept-1) + "…" + end
}

// leading returns as many of text's whole characters as fit.
func leading(text string, limit int) string {
	end := 0
	for letters := uniseg.NewGraphemes(text); letters.Next(); {
		limit -= size(letters.Str())
		if limit < 0 {
			break
		}
		_, end = letters.Positions()
	}
	return text[:end]
}
