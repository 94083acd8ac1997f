package bot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

func TestFiftyTablesFitAndThoseThatWaitComeFirst(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, startSeeded)
	d.As("mia", "/campaign start name:Harbour")
	d.As("sam", "/character create name:"+strings.Repeat("W", 32))
	for i := range 50 {
		d.Do("thread", fmt.Sprintf("case%02d", i), "table")
		if i < 30 {
			d.As("mia", "/turn to:everyone")
		} else {
			d.As("sam", "/turn to:gm")
		}
		d.Do("advance", "1m")
	}
	// The stand-in fails the test on any message that is past a limit.
	d.As("mia", "/table list")
	d.Do("private", `page 1 of 5\n👉 #case30 .*\n(👉 .*\n){10}👉 #case41 `)
	d.As("mia", "press", "Next")
	d.Do("private", `page 2 of 5\n(👉 .*\n){8}▫️ #case00 `)
	d.As("mia", "/me notify digest:true")
	d.Do("advance", "24h")
	d.Do("dms", "mia", "-count=1", ".")
	d.Do("dms", "mia", `20 tables wait on you\n👉 #case30 .*\n(👉 .*\n){11}And 8 more`)
}
