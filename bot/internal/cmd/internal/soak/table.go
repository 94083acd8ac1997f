package soak

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/cmd/internal/program"
	"github.com/jehu/jehu/bot/internal/standin"
)

const (
	// think is the longest wait before an order. It keeps a racer under the
	// bot's limit on actions.
	think = 300 * time.Millisecond
	// patience is how long people wait for a reply or a reveal.
	patience = 2 * time.Second
)

// order is one attempt to seal.
type order struct {
	// mark is its narration, which no other order has.
	mark          string
	user, channel string
	// round is the one for which it was acknowledged, or 0 if it never was.
	round int
	// replaced says that a later order was acknowledged for the same round.
	replaced bool
}

// table is the people of one race. They believe every acknowledgement, so an
// order that the bot has lost is never sent again.
type table struct {
	soak *soak
	*program.Race
	random *rand.Rand
	orders []*order
}

// play gives orders while the storm lasts, and sees the last one through. It
// reports whether the race ran out of rounds first.
func (t *table) play(ctx, storm context.Context) bool {
	round, sealed := 1, map[int]*order{}
	// Everyone can be in with the round still open only if an order was lost.
	for storm.Err() == nil && round < program.SafeRounds && len(sealed) < racers {
		// Now and then, someone who has sealed changes their order.
		seat := t.random.IntN(racers)
		for sealed[seat] != nil && t.random.IntN(5) > 0 {
			seat = t.random.IntN(racers)
		}
		o, receipt := t.seal(ctx, t.Racers[seat], round)
		if o == nil || !receipt.Last && receipt.Round < round {
			return false
		}
		if receipt.Round > round { // An attempt that got no reply had ended the round.
			round, sealed = receipt.Round, map[int]*order{}
		}
		if earlier := sealed[seat]; earlier != nil {
			earlier.replaced = true
		}
		o.round, sealed[seat] = round, o
		if receipt.Last {
			waiting, cancel := context.WithTimeout(storm, patience)
			_ = program.Until(waiting, func() bool { return len(t.Reveals(round)) > 0 }) // People play on without it.
			cancel()
			round, sealed = round+1, map[int]*order{}
		}
	}
	return storm.Err() == nil && round >= program.SafeRounds
}

// seal tries until an order is acknowledged, by command or by DM.
func (t *table) seal(ctx context.Context, racer standin.Client, round int) (*order, program.Receipt) {
	for ctx.Err() == nil {
		time.Sleep(time.Duration(t.random.Int64N(int64(think))))
		o := &order{mark: fmt.Sprintf("mark%sx%dx", t.Channel.ID, len(t.orders)), user: racer.User.ID, channel: t.Channel.ID}
		t.orders = append(t.orders, o)
		points := 0
		if round%3 == 0 { // which the pool can pay for to the end
			points = t.random.IntN(2)
		}
		waiting, cancel := context.WithTimeout(t.soak.bot.Load().Alive(), patience)
		var reply standin.Reply
		if t.random.IntN(3) > 0 {
			reply, _ = program.Do(waiting, racer, fmt.Sprintf("/spend points:%d narration:%s", points, o.mark))
		} else if action, err := racer.User.In(racer.User.DM()).Say(fmt.Sprintf("%d: %s", points, o.mark)); err == nil {
			reply, _ = action.Wait(waiting)
		}
		cancel()
		// A DM's reply can have that of an earlier DM beside it.
		for _, m := range reply.Messages {
			if receipt := program.ReadReceipt(m.Content); receipt.Sealed && strings.Contains(m.Content, o.mark) {
				return o, receipt
			}
		}
	}
	return nil, program.Receipt{}
}
