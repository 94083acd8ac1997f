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

func TestAFiveRacerRoundTakesAtMostFiveRequestsAndItsFirstSealShowsAtOnce(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	race := program.NewRaces(r.Discord, 1, 5)[0]
	r.ok(program.Open(r.ctx, race))
	r.ok(bot.Drain(r.ctx))
	before := len(r.Discord.Requests())

	r.spend(race.Racers[0], 0)
	r.await("the card that waits for four players", func() bool {
		card, _, _ := standin.FindButton(race.Channel.Messages(), "Order")
		return strings.Count(card.Content, "<@") == 4
	})
	for _, racer := range race.Racers[1:] {
		time.Sleep(1200 * time.Millisecond) // longer than an edit waits outside a round
		r.spend(racer, 0)
	}
	r.ok(bot.Drain(r.ctx))
	counted := slices.DeleteFunc(slices.Clone(r.Discord.Requests()[before:]), func(q standin.Request) bool { return q.Route != standin.Send && q.Route != standin.Edit })
	if len(counted) > 5 {
		t.Errorf("the round took %d posts and edits", len(counted))
	}
}
