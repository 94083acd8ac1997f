package typed

import (
	"slices"
	"strings"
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
