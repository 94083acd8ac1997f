package soak

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// turnTo makes a round the open one, with nothing sealed. Earlier orders are no longer secret.
func (t *table) turnTo(number, take int) {
	for _, o := range slices.Backward(t.orders) {
		if o.closedAt > 0 {
			break
		}
		if o.round != (round{t.round.scene, number, take}) {
			o.closedAt = t.now()
		}
	}
	t.round.number, t.round.take, t.standing = number, take, map[standin.Client]*order{}
}

// playRound has the drivers seal until the round ends, and returns those who
// are still in the scene. Now and then, someone changes their order.
func (t *table) playRound(ctx context.Context, drivers []standin.Client) ([]standin.Client, error) {
	drivers = slices.Clone(drivers)
	awaited := func(driver standin.Client) bool { return t.standing[driver] == nil }
	for open := t.round; t.round == open && len(drivers) > 0; {
		if !slices.ContainsFunc(drivers, awaited) {
			// Either an order that got no answer has ended the scene, or one was lost,
			// which the audit will miss in the reveal.
			return nil, t.revealTheRest(ctx)
		}
		at := t.random.IntN(len(drivers))
		for !awaited(drivers[at]) && t.random.IntN(5) > 0 {
			at = t.random.IntN(len(drivers))
		}
		o, err := t.seal(ctx, drivers[at])
		if err != nil {
			return nil, err
		}
		if o.fate == refused {
			drivers = slices.Delete(drivers, at, at+1)
		}
	}
	return drivers, nil
}

// seal gives orders until one is answered, and returns that one. A GM's is the villain's.
func (t *table) seal(ctx context.Context, driver standin.Client) (*order, error) {
	for {
		o := &order{mark: t.mark(), user: driver.User.ID, round: t.round}
		t.orders = append(t.orders, o)
		reply, answered, err := t.try(ctx, t.spend(driver, o.mark))
		if err != nil {
			return nil, err
		}
		if !answered {
			continue
		}
		for _, m := range reply.Messages {
			if receipt := program.ReadReceipt(m.Content); receipt.Sealed && strings.Contains(m.Content, o.mark) {
				return o, t.noteReceipt(driver, o, receipt)
			}
		}
		// What answers a DM may be the late reply to an earlier one, so only a command's refusal counts.
		if isRefusal(reply) && reply.Callback != 0 {
			o.fate = refused
			return o, nil
		}
	}
}

// spend is an order, by command or by DM.
func (t *table) spend(driver standin.Client, narration string) act {
	points := t.random.IntN(2)
	switch {
	case driver == t.GM:
		return slash(driver, fmt.Sprintf("/spend points:%d narration:%s character:%s", points, narration, t.villain.mark))
	case t.random.IntN(3) > 0:
		return slash(driver, fmt.Sprintf("/spend points:%d narration:%s", points, narration))
	}
	return func() (*standin.Action, error) {
		return driver.User.In(driver.User.DM()).Say(fmt.Sprintf("%d: %s", points, narration))
	}
}

// noteReceipt records what a receipt promises, for the audit to check.
func (t *table) noteReceipt(driver standin.Client, o *order, receipt program.Receipt) error {
	o.fate = sealed
	switch {
	case receipt.Last:
	case receipt.Round < t.round.number:
		return fmt.Errorf("%s went back from round %d to %d", t.round.scene, t.round.number, receipt.Round)
	case t.round.number == 0:
		o.round.number = receipt.Round
	case receipt.Round > t.round.number: // An order that got no answer had ended the round.
		o.round = round{scene: t.round.scene, number: receipt.Round}
		t.turnTo(receipt.Round, 0)
	}
	if earlier := t.standing[driver]; earlier != nil && earlier.round == o.round {
		earlier.fate = withdrawn
	}
	t.standing[driver] = o
	if receipt.Last && t.round.number > 0 {
		t.turnTo(t.round.number+1, 0)
	}
	return nil
}
