package bot

import (
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/text/lang"
)

// labels finds the translations of a label, or of the start of one, by the keys that it shares with English.
func labels(t *testing.T, tag string) func(string) []string {
	read := func(tag string) map[string]string {
		flat := map[string]string{}
		var walk func(prefix string, tree map[string]any)
		walk = func(prefix string, tree map[string]any) {
			for name, value := range tree {
				if inner, ok := value.(map[string]any); ok {
					walk(prefix+name+".", inner)
				} else {
					flat[prefix+name] = fmt.Sprint(value)
				}
			}
		}
		paths, _ := filepath.Glob("internal/text/lang/" + tag + "/catalogue/*.toml")
		if len(paths) == 0 {
			t.Fatalf("%s has no catalogue", tag)
		}
		for _, path := range paths {
			var sections map[string]any
			if _, err := toml.DecodeFile(path, &sections); err != nil {
				t.Fatal(err)
			}
			walk("", sections)
		}
		return flat
	}
	english, other := read("en"), read(tag)
	keys := slices.Sorted(maps.Keys(english))
	word := func(text string) string {
		if at := slices.IndexFunc(keys, func(key string) bool {
			return english[key] == text && (strings.HasPrefix(key, "button.") || strings.HasPrefix(key, "term.weapon.") || strings.HasPrefix(key, "term.condition."))
		}); at >= 0 {
			return other[keys[at]]
		}
		return text
	}
	var known sync.Map
	return func(label string) []string {
		if found, ok := known.Load(label); ok {
			return found.([]string)
		}
		first, rest, _ := strings.Cut(label, " ")
		var whole, begun, within []string
		for _, key := range keys {
			start, _, _ := strings.Cut(other[key], "{")
			switch text := english[key]; {
			case len(text) > 100 || strings.Contains(key, "example") || strings.HasPrefix(key, "option.") || strings.HasPrefix(key, "command."):
			case text == label:
				whole = append(whole, other[key])
			case strings.HasPrefix(text, label) && len(start) > 2:
				begun = append(begun, strings.TrimSpace(start))
			case strings.Contains(text, "{1}"):
				begun = append(begun, refill(text, other[key], label, word)...)
			case strings.Contains(text, label):
				within = append(within, regexp.QuoteMeta(other[key]))
			}
		}
		if rest != "" {
			whole = append(whole, word(first)+" "+rest)
		}
		found := slices.Concat(whole, begun, within)
		known.Store(label, found)
		return found
	}
}

var labelArgument = regexp.MustCompile(`\{\d\}`)

// refill translates a label that was made from a template, or from the start of one.
func refill(english, other, label string, word func(string) string) (found []string) {
	parts := labelArgument.Split(english, -1)
	if !strings.HasPrefix(label, parts[0]) {
		return nil
	}
	for n := len(parts) - 1; n > 0; n-- {
		pattern, tail := "^", map[bool]string{true: regexp.QuoteMeta(parts[n])}[n == len(parts)-1]
		for _, part := range parts[:n] {
			pattern += regexp.QuoteMeta(part) + "(.+)"
		}
		if m := regexp.MustCompile(pattern + tail + "$").FindStringSubmatch(label); m != nil && len(strings.Join(parts[:n], "")) > 1 {
			filled := other
			for i, arg := range m[1:] {
				filled = strings.ReplaceAll(filled, fmt.Sprintf("{%d}", i+1), word(arg))
			}
			start, _, _ := strings.Cut(filled, "{")
			if len(start) > 2 {
				found = append(found, strings.TrimSpace(start))
			}
		}
	}
	return found
}

var everyScript = flag.Bool("every-script", false, "play every script in each language, and not a sample")

// The stand-in fails a script on any message or control past Discord's limits.
// Each language plays about one script in sampleOneIn, chosen by its name.
func TestScenariosInEachLanguage(t *testing.T) {
	const sampleOneIn = 4
	t.Parallel()
	if racing {
		t.Skip("the same scripts run in English under the race detector")
	}
	for i, tag := range lang.Tags()[1:] {
		inLanguage := scenario.InLocale(tag, labels(t, tag))
		sample := scenario.Only(func(name string) bool {
			return *everyScript || int(crc32.ChecksumIEEE([]byte(name))%sampleOneIn) == i%sampleOneIn
		})
		for _, dir := range []string{"adrenaline", "brawl", "campaign", "characters", "chase", "combat", "noir", "notebook", "post", "race", "screen", "story", "turns", "visits"} {
			t.Run(tag+"/"+dir, func(t *testing.T) {
				t.Parallel()
				scenario.Run(t, filepath.Join("testdata/scenarios", dir), startSeeded, inLanguage, sample)
			})
		}
	}
}
