package bot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

// The stand-in fails the test on any message or form past Discord's limits.
func TestACrowdedScreenIsOneShortMessage(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	d.As("mia", "/gm claim")
	for i, name := range noirTags("p", 26) {
		d.As(fmt.Sprint("player", i), "/character create", "name:"+name)
	}
	for _, name := range noirTags("t", 3) {
		d.As("mia", "/noir threat", "name:"+name, "count:10", "hidden:true")
		d.As("mia", "/gm ask", "who:p00, p01, p02", "for:"+strings.Repeat("*", sheet.MaxText))
		d.As("mia", "/gm ask", "for:"+strings.Repeat("_", sheet.MaxText))
	}
	screen := d.As("mia", "/gm screen").Messages
	if len(screen) != 1 || strings.Count(screen[0].Content, "\n") > 8 {
		t.Fatalf("the screen is %d messages, and begins:\n%s", len(screen), screen[0].Content)
	}
	d.Do("private", `(?s)\(hidden\).* 22 others.*\[All requests\]`)
	d.As("mia", "press", "Ask")
	d.As("mia", "press", "A check")
	d.As("mia", "submit", "who=p25")
	d.Do("said", "asks @Player25")
}
