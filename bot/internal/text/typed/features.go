package typed

import (
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Feature is a space of a Track that changes the Difficulty.
type Feature struct {
	Space  int
	Name   string
	Change int
}

var (
	// A comma or a full stop parts two features only where a space's number follows.
	nextFeature  = pattern(`[,.]\s*(\d+\s*:)`)
	featureShape = pattern(`(?i)^(?:(?:space|at|#)\s*)?(\d{1,9})\s*[:=.)]?\s*(.*?)[\s,:(]*([-+])\s*(\d{1,9})[\s).,]*$`)
	featureSigns = strings.NewReplacer("−", "-", "–", "-", "—", "-", "＋", "+", "：", ":", "；", ";", "\n", ";")
)

// Features reads a list such as "4: hairpin +1; 8: long straight -1".
func Features(text string) (features []Feature, _ error) {
	if None(text) {
		return nil, nil
	}
	for item := range strings.SplitSeq(nextFeature().ReplaceAllString(featureSigns.Replace(text), ";$1"), ";") {
		item = chat.Clean(item)
		if item == "" {
			continue
		}
		m := featureShape().FindStringSubmatch(item)
		if m == nil || Fold(m[2]) == "" {
			return nil, refusal.Unreadable.Say("track.bad_feature", item)
		}
		features = append(features, Feature{Space: atoi(m[1]), Name: m[2], Change: atoi(m[3] + m[4])})
	}
	return features, nil
}
