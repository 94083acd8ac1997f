package bot

import (
	"regexp"
	"slices"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// sealedOrder is one that the bot has acknowledged, and not yet revealed.
type sealedOrder struct {
	room      *room
	racer     string
	sealer    string
	spend     int
	narration *secret
	// warned says that its sealer has been told that it is gone, or may be.
	warned bool
	cut    bool // its sealer has been told that it is smaller
}

var (
	orderGoneWarning = regexp.MustCompile(`(?i)discarded|no orders?\b`)
	orderCutWarning  = regexp.MustCompile(`comes to:`)
)

// noticeWarnings reads what the last move told the sealers of their orders.
func (c *club) noticeWarnings() {
	for _, entry := range c.driver.Discord().Record()[c.secrets.checked:] {
		r, audience := c.audienceOf(entry.Message)
		for _, order := range c.orders {
			if entry.Kind == standin.Deleted || (r != nil && r != order.room) || !slices.Contains(audience, order.sealer) {
				continue
			}
			// A question says what would happen, which tells of nothing yet.
			if _, _, asks := standin.FindButton([]standin.Message{entry.Message}, "Confirm"); !asks {
				order.warned = order.warned || orderGoneWarning.MatchString(entry.Message.Content)
				order.cut = order.cut || orderCutWarning.MatchString(entry.Message.Content)
			}
		}
	}
}

// takeOrder removes a racer's order from the model, and returns it if there was one.
func (c *club) takeOrder(r *room, racer string) *sealedOrder {
	at := slices.IndexFunc(c.orders, func(o *sealedOrder) bool { return o.room == r && o.racer == racer })
	if at < 0 {
		return nil
	}
	order := c.orders[at]
	c.orders = slices.Delete(c.orders, at, at+1)
	return order
}

func (c *club) checkReveal(r *room, reveal surveyedEntry) {
	for _, racer := range reveal.Racers {
		order := c.takeOrder(r, racer.Name)
		if order == nil {
			continue
		}
		narrated := racer.Narration == order.narration.word
		if narrated {
			order.narration.tell(r)
			order.narration.guarded = false
		}
		// Another table may have spent the points, and then the reveal itself says that the order shrank.
		if paid := racer.Spend == order.spend || (racer.Spend < order.spend && c.sheets.couldBeShort(r, racer.Name, order.spend)); !order.warned && (!narrated || (!paid && !order.cut)) {
			c.fail("an order is lost without a word: %s sealed %d and %s, and the reveal has %+v", racer.Name, order.spend, order.narration.word, racer)
		}
	}
}

// checkOrdersCanBeRevealed looks for orders whose racer has lost their seat, or whose race has stopped.
func (c *club) checkOrdersCanBeRevealed(r *room) {
	for _, order := range slices.Clone(c.orders) {
		if order.room != r || (r.phase == "running" && slices.Contains(r.seated, order.racer)) {
			continue
		}
		if !order.warned {
			c.fail("an order is lost without a word: %s is no longer racing in #%s", order.racer, r.name)
		}
		c.takeOrder(r, order.racer)
	}
}
