package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/rules/chase"
)

// The track is drawn in a code block that fits a phone's width.
const (
	barCells  = 10
	nameWidth = 10
)

// track draws the lanes of a race of that length or, for 0, of a chase.
func (p *page) track(lanes []journal.Lane, length int) {
	heading, span := p.lang.Label("track.position"), length
	if length <= 0 {
		heading, span = p.lang.Label("track.lead"), chase.MaxLead
	}
	names, width := laneNames(lanes)
	p.gap()
	p.raw("```")
	p.raw(chat.Markup(fmt.Sprintf("%*s %4s", width+1+barCells+1+chat.Width(heading), heading, p.lang.Label("track.pool"))))
	for i, lane := range lanes {
		filled := min(max(lane.To, 0)*barCells/span, barCells)
		bar := strings.Repeat("█", filled) + strings.Repeat("░", barCells-filled)
		place, pool := strconv.Itoa(lane.To), strconv.Itoa(lane.Pool)
		if lane.Sheet == journal.Withheld {
			pool = "?"
		}
		if lane.Runner {
			bar, place = p.lang.Label("track.runner"), ""
		}
		switch {
		case lane.Crashed:
			pool = "💥"
		case lane.Escaped:
			pool = "💨"
		case lane.Caught:
			pool = "🚨"
		case lane.Dropped:
			pool = p.lang.Label("track.out")
		}
		p.raw(column(names[i], width) + chat.Markup(fmt.Sprintf(" %s %*s %4s", bar, chat.Width(heading), place, pool)))
	}
	p.raw("```")
}

// laneNames returns the names as the track shows them, and the width of their column.
func laneNames(lanes []journal.Lane) (names []string, width int) {
	var whole []string
	for _, lane := range lanes {
		whole = append(whole, chat.Clean(lane.Name))
	}
	width = 1
	for _, name := range whole {
		name = chat.Abridge(name, nameWidth, whole...)
		names, width = append(names, name), max(width, chat.Width(name))
	}
	return names, width
}

func column(name string, width int) chat.Markup {
	return chat.Verbatim(chat.Isolate(name)) + chat.Markup(strings.Repeat(" ", width-chat.Width(name)))
}

// currentTrack draws the track as it is now.
func (p *page) currentTrack(s table.Seen) {
	var lanes []journal.Lane
	for _, seat := range s.Scene.Drivers() {
		if seat.Out != scene.Left {
			lanes = append(lanes, s.Field().Lane(seat))
		}
	}
	p.track(lanes, s.Scene.Length)
}

// RevealedLanes returns everyone on the road after a reveal, in joining order.
func RevealedLanes(e *journal.Reveal) []journal.Lane {
	_, look := revealedBy(e)
	lanes := slices.Clone(e.Earlier)
	for _, r := range e.Racers {
		lanes = append(lanes, look.DrawnLane(e, r))
	}
	slices.SortFunc(lanes, func(a, b journal.Lane) int { return a.Number - b.Number })
	return lanes
}
