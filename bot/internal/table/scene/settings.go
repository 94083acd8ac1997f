package scene

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/clock"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// The limits of a scene's settings.
const (
	MinLength     = 2
	MaxLength     = 100
	MinLead       = 1
	MaxLead       = chase.MaxLead - 1
	MaxDifficulty = 12
	MaxDice       = 20 // of one colour
)

// Stakes is what a failed adrenaline save costs.
type Stakes string

// The stakes.
const (
	Off           Stakes = "off"
	SetbackStakes Stakes = "setback"
	CrashStakes   Stakes = "crash"
)

// Span is a length of time in whole seconds. As a deadline, 0 is none.
type Span int64

// Duration returns the span as a duration.
func (s Span) Duration() time.Duration { return time.Duration(s) * time.Second }

// ReadDeadline reads a typed deadline, or "none".
func ReadDeadline(text string) (Span, error) {
	if typed.None(text) {
		return 0, nil
	}
	d, err := typed.Duration(text)
	return Span(d / time.Second), err
}

// Settings are what the GM chooses.
type Settings struct {
	Name     string        `json:"name"`
	Length   int           `json:"length,omitempty"`
	Lead     int           `json:"lead,omitempty"`
	Terrain  chase.Terrain `json:"terrain,omitempty"`
	Opening  int           `json:"starting_difficulty,omitempty"`
	Deadline Span          `json:"deadline_seconds,omitempty"`
	Stakes   Stakes        `json:"adrenaline"`
	Terms    journal.Terms `json:"usual_save"`
	Attacks  bool          `json:"attacks,omitempty"`
}

// Amendment changes those settings that it gives. Its text is as typed.
type Amendment struct {
	Name, Deadline, Saves    string
	Length, Lead, Difficulty *int
	Terrain                  chase.Terrain
	Stakes                   Stakes
	Attacks                  *bool
}

// Amend applies an amendment, or refuses it.
func (s *Scene) Amend(a Amendment) (err error) {
	if err := s.checkAmendable(a); err != nil {
		return err
	}
	if a.Name != "" {
		if s.Name, err = sheet.Name("A scene's name", a.Name); err != nil {
			return err
		}
	}
	if a.Deadline != "" {
		if s.Deadline, err = ReadDeadline(a.Deadline); err != nil {
			return err
		}
	}
	if a.Saves != "" {
		if s.Terms, err = ReadTerms(a.Saves); err != nil {
			return err
		}
	}
	assign(&s.Length, a.Length)
	assign(&s.Lead, a.Lead)
	assign(&s.Opening, a.Difficulty)
	assign(&s.Attacks, a.Attacks)
	s.Terrain, s.Stakes = cmp.Or(a.Terrain, s.Terrain), cmp.Or(a.Stakes, s.Stakes)
	if s.Stakes == Off {
		s.Pools, s.Link = nil, ""
	}
	return s.checkSettings()
}

func assign[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}

func (s *Scene) checkAmendable(a Amendment) error {
	switch {
	case a.Length != nil && s.Kind != Race:
		return refusal.Illegal.Say("Only a race has a Track length, and this is a %s.", s.Kind)
	case (a.Lead != nil || a.Terrain != "") && s.Kind != Chase:
		return refusal.Illegal.Say("Only a chase has a Lead and terrain, and this is a %s.", s.Kind)
	case s.Kind == Combat && (a.Difficulty != nil || a.Stakes != "" || a.Attacks != nil):
		return refusal.Illegal.Say("A combat has no Difficulty, and always has attacks and adrenaline at crash stakes.")
	case s.Phase == Lobby:
		return nil
	case a.Difficulty != nil && *a.Difficulty != s.Opening:
		return refusal.Illegal.Say("The %s has started. Correct its Difficulty with `/gm set difficulty:`.", s.Kind)
	case a.Stakes != "" && a.Stakes != s.Stakes && len(s.Saves) > 0:
		return refusal.Illegal.Say("The stakes can't change while a save is open. Settle it first, or use `/gm rule`.")
	case a.Length != nil && *a.Length != s.Length && s.first(func(o *Seat) bool { return o.Racing() && o.Position >= *a.Length }) != nil:
		return refusal.Illegal.Say("A racer is already at or past %d. The Track must end ahead of everyone.", *a.Length)
	}
	return nil
}

func (s *Scene) checkSettings() error {
	if !slices.Contains([]Stakes{Off, SetbackStakes, CrashStakes}, s.Stakes) {
		return refusal.Unknown.Say("Adrenaline is `off`, `setback` or `crash`, not %s.", string(s.Stakes))
	}
	opening := refusal.Range("The starting Difficulty", s.Opening, race.MinDifficulty, MaxDifficulty)
	switch s.Kind {
	case Race:
		return cmp.Or(refusal.Range("The Track's length", s.Length, MinLength, MaxLength), opening)
	case Chase:
		if !slices.Contains([]chase.Terrain{chase.Open, chase.Normal, chase.Cramped}, s.Terrain) {
			return refusal.Unknown.Say("Terrain is `open`, `normal` or `cramped`, not %s.", string(s.Terrain))
		}
		return cmp.Or(refusal.Range("The starting Lead", s.Lead, MinLead, MaxLead), opening)
	}
	return nil
}

// Describe lists the settings that the kind of scene has.
func (s *Scene) Describe() chat.Markup {
	var parts []string
	say := func(format string, args ...any) { parts = append(parts, string(chat.Format(format, args...))) }
	switch s.Kind {
	case Race:
		say("Track %d · Difficulty %d", s.Length, s.Opening)
	case Chase:
		say("Lead %d · %s terrain · Difficulty %d", s.Lead, s.Terrain, s.Opening)
	}
	if s.Stakes != Off {
		say("adrenaline at %s stakes · saves by %s", s.Stakes, DescribeTerms(s.Terms, fury.Driving))
	}
	if s.Attacks {
		say("attacks allowed")
	}
	if s.Deadline == 0 {
		say("no deadline")
	} else {
		say("%s a round", chat.Markup(clock.Words(s.Deadline.Duration())))
	}
	return chat.Markup(strings.Join(parts, " · "))
}
