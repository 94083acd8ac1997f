package bot

import (
	"regexp"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/archive/starter"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

var (
	starterCommand = regexp.MustCompile(`\*\*(/[^*]+)\*\*`)
	opensScene     = regexp.MustCompile(`^/(race|chase|combat)\b`)
)

// The scenarios play each starter to its end with loaded dice. This types every command of
// its entries exactly as it is printed, and has the players do no more than sit down.
func TestAStartersCommandsWorkAsPrinted(t *testing.T) {
	t.Parallel()
	for _, name := range starter.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file, err := starter.Read(name)
			if err != nil {
				t.Fatal(err)
			}
			d := scenario.NewDriver(t, startSeeded)
			d.As("mia", "/campaign start starter:"+name)
			d.As("dom", "press", "Join")
			d.As("dom", "press", "Play")
			typed := 0
			for _, e := range file.Book.Entries {
				for _, command := range starterCommand.FindAllStringSubmatch(e.Text, -1) {
					typeAsPrinted(d, command[1], e.Text)
					typed++
				}
				d.As("mia", "/scene end")
			}
			if typed < 10 {
				t.Errorf("only %d commands were found", typed)
			}
		})
	}
}

func typeAsPrinted(d *scenario.Driver, command, entry string) {
	d.Do("advance", "1s")
	switch {
	case strings.HasPrefix(command, "/gm hazard"):
		d.As("mia", "press", "Start") // The entry calls for it in mid-chase.
	case command == "/gm refresh":
		d.As("mia", "/scene end")
		d.As("dom", "/test ability:Driving spend:1")
	}
	d.As("mia", command)
	d.Do("!", "reply", "🚫")
	switch {
	case !opensScene.MatchString(command):
	case strings.Contains(entry, "**Pursue**"):
		d.As("dom", "press", "Pursue")
	default:
		d.As("dom", "press", "Join")
	}
}
