package program_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	_ "github.com/jehu/jehu/bot" // so that go test forgets its results when the bot changes
	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func TestAFiveRacerRoundTakesAtMostFiveRequestsAndItsCardNamesTheLastPlayer(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	race := program.NewRaces(r.Discord, 1, 5)[0]
	r.ok(program.Open(r.ctx, race))
	r.ok(bot.Drain(r.ctx))
	before := len(r.Discord.Requests())

	for _, racer := range race.Racers[:4] {
		time.Sleep(1200 * time.Millisecond) // longer than any other edit waits
		r.spend(racer, 0)
	}
	r.await("the card that waits for one player", func() bool {
		card, _, _ := standin.FindButton(race.Channel.Messages(), "Order")
		return strings.Count(card.Content, "<@") == 1 && strings.Contains(card.Content, race.Racers[4].User.ID)
	})
	r.spend(race.Racers[4], 0)
	r.ok(bot.Drain(r.ctx))
	counted := slices.DeleteFunc(slices.Clone(r.Discord.Requests()[before:]), func(q standin.Request) bool { return q.Route != standin.Send && q.Route != standin.Edit })
	if len(counted) > 5 {
		t.Errorf("the round took %d posts and edits", len(counted))
	}
}
