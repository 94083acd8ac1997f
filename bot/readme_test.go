package bot

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

func TestTheReadmeQuotesARealReveal(t *testing.T) {
	t.Parallel()
	readme, err := os.ReadFile("../README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, quoted, _ := strings.Cut(strings.ReplaceAll(string(readme), "\r", ""), "```text\n")
	quoted, _, closed := strings.Cut(quoted, "\n```")
	if !closed {
		t.Fatal("the README quotes no reveal")
	}
	d := scenario.NewDriver(t, start)
	d.As("mia", "/race name:Midnight Run")
	for _, racer := range []string{"dom", "letty", "han"} {
		d.As(racer, "press", "Join")
	}
	d.As("mia", "press", "Start")
	d.As("dom", "/spend points:3 raise:true narration:Cuts through the night market.")
	d.As("letty", "/spend points:1")
	d.Do("dice", "4", "2", "3")
	d.As("han", "dm", "2")
	d.Do("said", "^## "+regexp.QuoteMeta(quoted))
}
