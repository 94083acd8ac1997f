package bot

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const upgradesDir = "testdata/upgrades"

// TestUpgrades plays on from awkward states that a release left. Its scripts
// are in the scenario language, with three more commands:
//
//	upgrade format-2/running           restarts the bot, an hour on, with that folder's database
//	files format-2/running FILE...     copies that folder's exports, for an import
//	old dom 'docks Order'              presses the release's button that has that channel and label, or its start
func TestUpgrades(t *testing.T) {
	t.Parallel()
	scripts, err := filepath.Glob(filepath.Join(upgradesDir, "*.txt"))
	if err != nil || len(scripts) == 0 {
		t.Fatalf("found no scripts: %v", err)
	}
	for _, path := range scripts {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) {
			t.Parallel()
			player := upgradePlayer{t: t, driver: scenario.NewDriver(t, startSeeded)}
			for i, line := range strings.Split(string(releaseMust(os.ReadFile(path))(t)), "\n") {
				if err := player.play(scriptWords(line)); err != nil {
					t.Fatalf("FAIL: %s:%d: %v", path, i+1, err)
				}
			}
			player.driver.Do("!", "logged", "level=ERROR")
		})
	}
}

var scriptWord = regexp.MustCompile(`#.*|'[^']*'|\S+`)

// scriptWords splits a line at the spaces outside single quotes, and drops its comment.
func scriptWords(line string) (words []string) {
	for _, word := range scriptWord.FindAllString(line, -1) {
		if !strings.HasPrefix(word, "#") {
			words = append(words, strings.Trim(word, "'"))
		}
	}
	return words
}

type upgradePlayer struct {
	t       *testing.T
	driver  *scenario.Driver
	buttons map[string]string // ids, by channel and label
}

func (p *upgradePlayer) play(words []string) error {
	switch {
	case len(words) == 0:
		return nil
	case words[0] == "upgrade":
		return p.upgrade(filepath.Join(upgradesDir, words[1]))
	case words[0] == "files":
		releaseCopyAll(p.t, filepath.Join(upgradesDir, words[1]), p.driver.Dir(), words[2:]...)
		return nil
	case words[0] == "old":
		return p.pressOld(words[1], words[2])
	case words[0] == "grep":
		return p.grep(words[1], words[2], true)
	case words[0] == "!" && words[1] == "grep":
		return p.grep(words[2], words[3], false)
	}
	return p.driver.Try(words[0], words[1:]...)
}

func (p *upgradePlayer) upgrade(dir string) error {
	// The stand-in shows a mention by name only once it knows the person.
	for _, person := range []string{"han", "sam", "gisele"} {
		p.driver.Discord().User(person)
	}
	p.driver.Do("stop")
	releaseCopyAll(p.t, dir, p.driver.Dir(), "jehu.db")
	p.driver.Do("advance", "1h")
	p.driver.Do("start")
	return json.Unmarshal(releaseMust(os.ReadFile(filepath.Join(dir, "buttons.json")))(p.t), &p.buttons)
}

func (p *upgradePlayer) pressOld(person, name string) error {
	names := slices.Sorted(maps.Keys(p.buttons))
	at := slices.IndexFunc(names, func(have string) bool { return strings.HasPrefix(have, name) })
	if at < 0 {
		return fmt.Errorf("the release showed no button %q", name)
	}
	id := p.buttons[names[at]]
	// The old message is gone with its Discord, so a new one carries its button.
	carrier := p.driver.As(person, "/me notify").Messages[0]
	carrier.Rows = []standin.Component{{Type: standin.ActionRow, Components: []standin.Component{{Type: standin.Button, CustomID: id, Label: name}}}}
	p.driver.Use(person, carrier, id)
	return nil
}

func (p *upgradePlayer) grep(pattern, file string, want bool) error {
	data := releaseMust(os.ReadFile(filepath.Join(p.driver.Dir(), file)))(p.t)
	if found := regexp.MustCompile(pattern).Find(data); (found != nil) != want {
		return fmt.Errorf("looked for %#q in %s, and found %q", pattern, file, found)
	}
	return nil
}
