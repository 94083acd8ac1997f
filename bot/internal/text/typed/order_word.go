package typed

import (
	"strings"
)

var (
	wordShape = pattern(`"[^"]*"|-?\d+,\d+|[,;:&+]|[^\s,;:&+]+`)
	glued     = pattern(`^(-?\d+)[-/.]?([a-z]+)$|^([a-z]+)[/=]?(-?\d+)$`)
)

// word is one word of an order.
type word struct {
	typed string // as it may appear in a name
	key   string // plain and bare; "" for punctuation
}

// splitWords splits an order. A quoted name is one word, and so is "twenty one";
// "3raise" is two.
func splitWords(text string) []word {
	var list []word
	for _, typed := range wordShape().FindAllString(withoutLookalikes(text), -1) {
		w := word{typed, strings.TrimPrefix(bare(typed), "/")}
		if among(w.key, "& +") {
			w.key = ""
		}
		if last := len(list) - 1; last >= 0 && w.key != "" && !isDigit(w.key[0]) {
			if _, ok := whole(list[last].key + " " + w.key); ok {
				list[last] = word{list[last].typed + " " + typed, list[last].key + " " + w.key}
				continue
			}
		}
		switch m := glued().FindStringSubmatch(w.key); {
		case m != nil && (word{key: m[2]}).known():
			list = append(list, word{m[1], m[1]}, word{m[2], m[2]})
		case m != nil && m[3] != "" && (word{key: m[3]}).known():
			list = append(list, word{m[3], m[3]}, word{m[4], m[4]})
		default:
			list = append(list, w)
		}
	}
	return orderInEnglish(list)
}

// orderInEnglish gives other languages' words and phrases their English keys.
// A capital letter alone is left to end a name, as in "Biker E".
func orderInEnglish(list []word) (english []word) {
	for len(list) > 0 {
		w, length := list[0], 1
		for n := 1; n <= min(len(list), longestPhrase) && list[n-1].translatable(); n++ {
			if key, ok := meaning("order", joinWords(list[:n])); ok {
				w, length = word{joinWords(list[:n]), key}, n
			}
		}
		english, list = append(english, w), list[length:]
	}
	return english
}

func (w word) translatable() bool {
	return !w.quoted() && letterRun().MatchString(w.key) && (len(w.typed) > 1 || w.typed == w.key)
}

func (w word) quoted() bool { return strings.HasPrefix(w.typed, `"`) }

// numeric is true of fractions too, so that they are refused as what they are.
func (w word) numeric() bool {
	_, ok := whole(w.key)
	return !w.quoted() && (ok || fraction().MatchString(w.key))
}

func (w word) verb() bool {
	return !w.quoted() && among(w.key, "spend spending raise swerve ram dash push save")
}

// filler reports whether an order means the same without w.
func (w word) filler() bool {
	return !w.quoted() && (w.key == "" ||
		among(w.key, "- i i'll will and then with for at to on into the a limit point points pt pts driving difficulty adrenaline please pls"))
}

func (w word) known() bool { return w.key != "" && (w.verb() || w.filler()) }

func joinWords(list []word) string {
	parts := make([]string, len(list))
	for i, w := range list {
		parts[i] = w.typed
	}
	return strings.Join(parts, " ")
}
