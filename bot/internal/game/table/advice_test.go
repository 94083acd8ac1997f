package table_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/fury"
)

// The fix that is offered for an illegal build is accepted as it stands, by the command that was refused.
func TestEveryFixThatIsOfferedIsAccepted(t *testing.T) {
	random, abilities, refused := rand.New(rand.NewPCG(1, 2)), fury.Abilities(), 0
	commands := []func(*table.Action, string) error{
		func(a *table.Action, build string) error {
			_, err := a.Sheets().Create(table.Details{Name: "Vince", Abilities: build}, false)
			return err
		},
		func(a *table.Action, build string) error {
			_, err := a.Sheets().Edit(sheet.Ref{}, table.Details{Abilities: build})
			return err
		},
	}
	for i := range 400 {
		run := func(build string) error {
			a := table.New("1", table.Setup{}).Begin(table.Moment{User: chat.User{ID: "2", Name: "Dom"}, Spell: lang.English.Plain})
			if _, err := a.Sheets().Create(table.Details{Name: "Rex"}, false); err != nil {
				t.Fatal(err)
			}
			return commands[i%2](a, build)
		}
		var ratings []string
		for _, at := range random.Perm(len(abilities))[:1+random.IntN(8)] {
			ratings = append(ratings, fmt.Sprint(abilities[at], " ", random.IntN(2)*random.IntN(40)))
		}
		illegal := refusal.As(run(strings.Join(ratings, ", ")))
		if illegal == nil {
			continue
		}
		refused++
		lines := strings.Split(lang.English.Plain(illegal.Says), "\n")
		if err := run(lines[len(lines)-1]); err != nil {
			t.Fatalf("%q was answered with %q, which is %v", ratings, lines, err)
		}
	}
	if refused < 100 {
		t.Errorf("only %d builds were refused", refused)
	}
}
