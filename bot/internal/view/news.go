package view

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
)

// Bulletin is one public message that tells of an action.
type Bulletin struct {
	Message chat.Message
	Picture []byte
	// Direct says that it tells of the actor's own deed, and so can be the
	// reply to their command.
	Direct bool
}

// news gathers an action's events into as few messages as read well.
type news struct {
	page
	seen      table.Seen
	links     []string
	direct    bool
	bulletins []Bulletin
}

// News tells an action's events to the public. The cards are those that it posts.
func News(s table.Seen, events []journal.Event, cards []Card) []Bulletin {
	n := &news{seen: s}
	var opening *journal.Round
	judged := false
	for i := 0; i < len(events); i++ {
		switch e := events[i].(type) {
		case *journal.Round:
			n.flush(nil)
			opening = e
		case *journal.Reveal:
			judged = n.reveal(e, events[i+1:])
		case *journal.Result:
			n.result(e, judged)
		default:
			if shownElsewhere(e, cards) {
				continue
			}
			// A round's opening is told only as the heading of what NPCs then do.
			if opening != nil {
				n.event(opening)
				opening = nil
			} else if len(n.bulletins) == 0 && e.Header().Type != journal.TypeAnchor && !slices.ContainsFunc(events[:i], opensRound) {
				n.direct = true
			}
			i += n.gather(events[i:]) - 1
		}
	}
	n.flush(nil)
	return n.bulletins
}

func opensRound(e journal.Event) bool { return e.Header().Type == journal.TypeRound }

func shownElsewhere(event journal.Event, cards []Card) bool {
	switch e := event.(type) {
	case *journal.Note:
		return e.Silent && e.Type != journal.TypeLapse
	case *journal.Adrenaline:
		return e.Round > 0 && len(cards) > 0 && cards[0].dice && strings.Contains(cards[0].Message.Content, e.Link)
	}
	return false
}

func (n *news) flush(picture []byte) {
	if len(n.text) == 0 {
		return
	}
	n.page.links(n.links)
	for i, m := range n.messages() {
		n.bulletins = append(n.bulletins, Bulletin{Message: m, Direct: n.direct && i == 0})
	}
	n.bulletins[len(n.bulletins)-1].Picture = picture
	n.page, n.links, n.direct = page{}, nil, false
}

// reveal posts a reveal, and reports whether it ended the scene and gave the verdict.
func (n *news) reveal(e *journal.Reveal, later []journal.Event) (judged bool) {
	n.flush(nil)
	n.page.reveal(e)
	n.track(revealedLanes(e), e.Length)
	for _, event := range later {
		if result, ok := event.(*journal.Result); ok && result.Rounds == e.Round {
			n.gap()
			n.verdict(result)
			judged = true
		}
	}
	n.links = []string{e.Link}
	n.flush(revealPicture(e))
	return judged
}

// result posts the standings, and the verdict unless the reveal has given it.
func (n *news) result(e *journal.Result, judged bool) {
	n.flush(nil)
	if judged {
		n.standings(e)
	} else {
		n.event(e)
	}
	n.buttons(key("Rematch", chat.Blue, inRound(n.seen, button.Rematch)))
	n.flush(chartPicture(n.seen, e))
}

// tell adds an event to the message under way, with its buttons and pings.
func (n *news) tell(event journal.Event) {
	n.event(event)
	id := button.ID{Table: n.seen.Channel}
	switch e := event.(type) {
	case *journal.Note:
		n.pings = append(n.pings, e.Pings...)
		if id.Item = e.Ask; e.Ask != 0 {
			n.offer(key("Roll", chat.Blue, id.Do(button.Asked)))
		}
		if c := n.seen.Cast.Get(e.Injured); c != nil {
			n.injuryChoice(n.seen, c)
		}
		if c := n.seen.Cast.Get(e.Crashed); c != nil {
			n.lastCalls(c.Name)
		}
	case *journal.Check:
		id.Who = e.Character
		n.offer(key("Condition", chat.Grey, id.Do(button.Condition)), key("Injury", chat.Grey, id.Do(button.Injury)), key("Tag", chat.Grey, id.Do(button.Tag)))
	case *journal.Crash:
		n.lastCalls(e.Name)
	}
}

// offer adds a row of those buttons that the message doesn't have yet.
func (n *news) offer(buttons ...chat.Button) {
	n.buttons(slices.DeleteFunc(buttons, func(b chat.Button) bool {
		return slices.ContainsFunc(n.rows, func(r chat.Row) bool { return slices.Contains(r.Buttons, b) })
	})...)
}
