package typed

import (
	"cmp"
	"strings"
)

var (
	// nameThenValue is words that a colon or a number follows.
	nameThenValue = pattern(`\pL[\pL\pM' ]*?(?: ?[:=] ?| [-+(]?\d)`)
	// defenceValue is a number that comes first, or else one with a sign or in brackets, before any other label.
	defenceValue = pattern(`^[ :=(]*[-+]?(\d{1,2})\b|^ ?[:=][^:·;]*?(?:[ (][-+]|\()(\d{1,2})\b`)
)

// Defences finds the first Hit Threshold and the first Armor in some notes. Either may be nil. Armor loses its sign.
func Defences(notes ...string) (hitThreshold, armor *int) {
	for _, note := range notes {
		note = withoutLookalikes(note)
		for _, at := range nameThenValue().FindAllStringIndex(note, -1) {
			name := strings.TrimRight(note[at[0]:at[1]], " :=-+(0123456789")
			value := note[at[0]+len(name):]
			before, label := endsInLabel(name)
			m := defenceValue().FindStringSubmatch(value)
			// Without a colon, words before the label make it prose, as in "ignores Armor 1".
			if m == nil || before != "" && !strings.HasPrefix(strings.TrimSpace(value), ":") {
				continue
			}
			switch n := atoi(m[1] + m[2]); label {
			case LabelHitThreshold:
				hitThreshold = cmp.Or(hitThreshold, &n)
			case LabelArmor:
				armor = cmp.Or(armor, &n)
			}
		}
	}
	return hitThreshold, armor
}
