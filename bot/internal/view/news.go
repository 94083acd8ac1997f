package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view/picture"
	"github.com/jehu/jehu/rules/hardcity"
)

// news gathers an action's events into as few messages as read well.
type news struct {
	page
	seen table.Seen
	// quiet leaves out the lines and buttons that tell people to act. saving says that
	// the message under way has its Save button already.
	quiet, saving bool
	// direct says that the first letter tells of the actor's own deed.
	direct  bool
	letters []chat.Letter
	// anchors wait for the next message that is posted anyway.
	anchors []*journal.Anchor
}

// News tells an action's events to the public, leaving out what is shown on the cards
// that it posts. If direct, the first letter can be the reply to the actor's command.
func News(l *lang.Language, s table.Seen, events []journal.Event, cards []Face) (_ []chat.Letter, direct bool) {
	n := &news{page: page{lang: l}, seen: s}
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
		case *journal.Say:
			n.flush(nil)
			n.letters = append(n.letters, postLetters(l, s, e)...)
		case *journal.Anchor:
			if e.Link != s.Anchor || len(cards) == 0 { // or else the lobby's card has it
				n.anchors = append(n.anchors, e)
			}
		default:
			if shownElsewhere(e, cards) {
				continue
			}
			// A round's opening is told only as the heading of what NPCs then do.
			if opening != nil {
				n.event(opening)
				opening = nil
			} else if len(n.letters) == 0 && !slices.ContainsFunc(events[:i], opensRound) {
				n.direct = true
			}
			n.placeAnchors()
			i += n.gather(events[i:]) - 1
		}
	}
	n.placeAnchors()
	n.flush(nil)
	return n.letters, n.direct
}

// placeAnchors puts any new dice anchor on the message under way, ahead of the rolls that it fixes.
func (n *news) placeAnchors() {
	for _, e := range n.anchors {
		n.event(e)
	}
	n.anchors = nil
}

func opensRound(e journal.Event) bool { return e.Header().Type == journal.TypeRound }

func shownElsewhere(event journal.Event, cards []Face) bool {
	switch e := event.(type) {
	case *journal.Note:
		return e.Silent && e.Type != journal.TypeLapse
	case *journal.Adrenaline:
		return e.Round > 0 && slices.ContainsFunc(cards, func(c Face) bool { return c.dice == e.Link })
	}
	return false
}

func (n *news) flush(drawn *picture.Spec) {
	if len(n.text) == 0 {
		return
	}
	if drawn != nil {
		drawn.Language = n.lang.Tag()
		drawn.SetPortraits(portraitsIn(n.seen.Cast))
	}
	for _, m := range n.messages() {
		n.letters = append(n.letters, chat.Letter{Message: m})
	}
	if drawn != nil {
		n.letters[len(n.letters)-1].Picture = drawn.Encode()
	}
	n.page, n.saving = page{lang: n.lang}, false
}

// reveal posts a reveal, and reports whether it ended the scene and gave the verdict.
func (n *news) reveal(e *journal.Reveal, later []journal.Event) (judged bool) {
	n.flush(nil)
	n.placeAnchors()
	n.page.reveal(e)
	for _, event := range later {
		if result, ok := event.(*journal.Result); ok && result.Rounds == e.Round {
			n.gap()
			n.put(verdict(result))
			judged = true
		}
	}
	var numbered []words.Phrase
	for _, lane := range RevealedLanes(e) {
		numbered = append(numbered, words.If(!picture.CanDraw(lane.Name), "reveal.numbered", lane.Number, lane.Name))
	}
	n.put(words.If(!words.Commas(numbered...).IsZero(), "reveal.numbers", words.Commas(numbered...)))
	if slices.ContainsFunc(e.Racers, func(r journal.Racer) bool { return r.Narration == "" && !r.Auto }) || n.seen.Scene.Pace == scene.GMPace {
		n.buttons(labelled("button.narrate", chat.Grey, button.ID{Verb: button.Retell, Table: n.seen.Channel, N: e.Round}))
	}
	_, look := revealedBy(e)
	n.flush(look.Picture(e))
	return judged
}

// result posts the standings, and the verdict unless the reveal has given it.
func (n *news) result(e *journal.Result, judged bool) {
	n.flush(nil)
	if judged {
		n.put(standings(e))
	} else {
		n.event(e)
	}
	n.resultButtons(n.seen, n.seen.Scene.HasOrders() && (judged || e.Rounds > 1), e.Seq)
	n.flush(lookOf(n.seen).Chart(n.seen, e))
}

// see is the button that shows a roll's hidden part to those who may read it.
func see(id button.ID, e journal.Event) control {
	id.Verb, id.N = button.See, int(e.Header().Seq)
	return labelled("button.see", chat.Grey, id)
}

// wheel adds the button that changes who drives. For a driver who has fallen, it pings those who could.
func (n *news) wheel(driver *scene.Seat) {
	n.buttons(labelled("button.wheel", chat.Blue, inRound(n.seen, button.Wheel)))
	if driver.Fallen {
		for _, seat := range n.seen.Field().Rescuers(driver) {
			n.address(words.Say("wheel.choice"), scene.Wait{Seat: seat})
		}
		n.buttons(labelled("button.done", chat.Grey, inRound(n.seen, button.Done)))
	}
}

// tell adds an event to the message under way, with its buttons and pings.
func (n *news) tell(event journal.Event) {
	// Two requests' buttons would read alike.
	if note, ok := event.(*journal.Note); ok && note.Ask != 0 && len(n.rows) > 0 {
		n.flush(nil)
	}
	n.event(event)
	id := button.ID{Table: n.seen.Channel}
	switch e := event.(type) {
	case *journal.Note:
		n.pings = append(n.pings, e.Pings...)
		id.Item = e.Ask
		if e.Ask != 0 {
			n.buttons(labelled("button.roll", chat.Blue, id.Do(button.Asked)))
		}
		n.dutyButtons(n.seen, e)
		if e.Join {
			n.buttons(joinCampaign(n.seen.Channel))
		}
		if e.Pregens {
			n.buttons(labelled("button.join", chat.Blue, button.ID{Verb: button.Take, Table: id.Table}))
		}
		if e.Bring {
			n.buttons(labelled("button.bring", chat.Blue, button.ID{Verb: button.Bring, Table: id.Table}))
		}
		if c := n.seen.Cast.Get(e.Injured); c != nil && c.Unplaced == nil { // An unplaced one has a card.
			n.injuryChoice(n.seen, c)
		}
		if c := n.seen.Cast.Get(e.Crashed); c != nil {
			n.lastCalls(c.Name)
		}
		if driver := n.seen.Scene.Seat(e.Wheel); driver != nil && driver.Running() {
			n.wheel(driver)
		}
	case *journal.Posted:
		n.postTower(e)
	case *journal.Screened:
		n.buttons(see(id, e))
	case *journal.Test:
		if e.Terms != "" {
			n.buttons(see(id, e))
		}
	case *journal.Check:
		if e.Terms != "" {
			n.buttons(see(id, e))
		}
		id.Who, id.Target = e.Character, e.Threat
		if e.Outcome != hardcity.Success {
			n.buttons(consequenceControls(id)...)
		} else if e.Threat != 0 {
			n.buttons(consequenceControls(id)[:2]...) // A success is how a threat gets hurt.
		}
		n.waveOffButton(n.seen, e.Seq)
	case *journal.Crash:
		n.lastCalls(e.Name)
	}
}

// consequenceControls give a condition, an injury and a scene tag, in that order. The first two are for the id's Who or its Target.
func consequenceControls(id button.ID) []control {
	return []control{
		labelled("button.condition", chat.Grey, id.Do(button.Condition)),
		labelled("button.injury", chat.Grey, id.Do(button.Injury)),
		labelled("button.tag", chat.Grey, id.Do(button.Tag)),
	}
}
