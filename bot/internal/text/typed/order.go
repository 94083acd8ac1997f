package typed

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// orderForms ends most refusals of an order.
const orderForms words.Key = "dm.forms"

// DM is an order or a save, sent as plain text.
type DM struct {
	Save bool
	// Bare is for a number alone, which could be an order or a save.
	Bare   bool
	Points int
	Raise  bool
	Move   race.Move
	// Target is whom a Ram named, yet to be matched. It may be empty.
	Target string
	// Push is the number chosen, when Move is race.Push.
	Push      int
	Narration string
}

// orderWords is the words of an order, sorted by what they are.
type orderWords struct {
	numbers []word
	moves   []race.Move
	target  []word
	spend   bool
	raise   bool
	save    bool
}

// Order reads a direct message. Whether the rules allow it is not judged.
func Order(text string) (DM, error) {
	order, narration, err := partNarration(text)
	if err != nil {
		return DM{}, err
	}
	s, err := sortWords(splitWords(order))
	if err != nil {
		return DM{}, err
	}
	dm := DM{Save: s.save, Raise: s.raise, Narration: chat.CleanProse(narration)}
	if err := s.conflict(dm.Narration); err != nil {
		return DM{}, err
	}
	dm.Points, err = s.number()
	if err != nil {
		return DM{}, err
	}
	if len(s.moves) == 1 {
		dm.Move = s.moves[0]
	}
	dm.Target = chat.Clean(strings.Trim(joinWords(s.target), `"`))
	dm.Bare = !s.spend && dm == DM{Points: dm.Points}
	if dm.Move == race.Push {
		dm.Points, dm.Push = 0, dm.Points
	}
	switch length := len([]rune(dm.Narration)); {
	case length > MaxNarration:
		return DM{}, refusal.Limit.Say("dm.narration_too_long", length, MaxNarration)
	case dm.Move == race.Push && (dm.Push < fury.MinPush || dm.Push > fury.MaxPush):
		return DM{}, refusal.Limit.Say("dm.push_range", fury.MinPush, fury.MaxPush)
	}
	return dm, nil
}

func sortWords(list []word) (orderWords, error) {
	var s orderWords
	for i := 0; i < len(list); i++ {
		switch w := list[i]; {
		case w.numeric():
			if i > 0 && list[i-1].key == "-" {
				w.key = "-" + w.key
			}
			s.numbers = append(s.numbers, w)
		case w.filler():
		case !w.verb():
			return s, refusal.Unreadable.Say("dm.unknown_word", w.typed, orderForms)
		case w.key == "raise":
			s.raise = true
		case w.key == "save":
			s.save = true
		case strings.HasPrefix(w.key, "spend"):
			s.spend = true
		default:
			s.moves = append(s.moves, race.Move(w.key))
			if race.Move(w.key) == race.Ram {
				s.target, i = ramTarget(list, i+1, len(s.numbers) > 0)
			}
		}
	}
	return s, nil
}

// ramTarget takes the name that starts at list[start], and returns it with the index of its
// last word. A number at the name's end is left out as the spend, unless the order has another.
// The flag says that the order had a number before the name.
func ramTarget(list []word, start int, spent bool) ([]word, int) {
	for start < len(list) && (among(list[start].typed, "at into :") || list[start].key == "into" && list[start].typed == plain(list[start].typed)) {
		start++
	}
	end := start
	for end < len(list) && !list[end].verb() && !among(list[end].typed, ", ; :") {
		end++
	}
	if !spent && !slices.ContainsFunc(list[end:], word.numeric) {
		last := end - 1
		for last > start && list[last].filler() {
			last--
		}
		if last >= start && list[last].numeric() {
			end = last
		}
	}
	for end > start && (list[end-1].key == "" && end > start+1 || among(list[end-1].key, "- and then with for please pls")) {
		end--
	}
	return list[start:end], end - 1
}

// conflict refuses what says two things at once.
func (s orderWords) conflict(narration string) error {
	first, _, _ := strings.Cut(plain(narration), " ")
	switch {
	case len(s.moves) > 1:
		return refusal.Ambiguous.Say("dm.two_moves",
			string(s.moves[0]), string(s.moves[1]))
	case s.save && (s.raise || s.moves != nil):
		return refusal.Ambiguous.Say("dm.save_and_order")
	case slices.Contains(s.moves, race.Push) && (s.raise || s.spend):
		return refusal.Illegal.Say("dm.push_alone")
	case s.moves == nil && !s.raise && !s.save && among(translate("order", bare(first)), "raise swerve ram dash"):
		return refusal.Ambiguous.Say("dm.order_or_narration", narration)
	}
	return nil
}

// number returns the order's one number: its spend, or what it pushes against.
func (s orderWords) number() (int, error) {
	if len(s.numbers) == 0 && slices.ContainsFunc(s.target, word.numeric) {
		return 0, refusal.Ambiguous.Say("dm.target_or_spend", joinWords(s.target))
	}
	if len(s.numbers) == 0 {
		return 0, refusal.Unreadable.Say("dm.no_number", orderForms)
	}
	if len(s.numbers) > 1 {
		return 0, refusal.Ambiguous.Say("dm.two_numbers", s.numbers[0].key, s.numbers[1].key, orderForms)
	}
	switch n, ok := whole(s.numbers[0].key); {
	case strings.HasPrefix(s.numbers[0].key, "-"):
		return 0, refusal.Unreadable.Say("dm.negative", s.numbers[0].key)
	case !ok:
		return 0, refusal.Unreadable.Say("dm.not_whole", s.numbers[0].key)
	case n > MaxScore:
		return 0, refusal.Limit.Say("dm.too_large", MaxScore)
	default:
		return n, nil
	}
}
