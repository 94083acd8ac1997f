package scene

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// The limits of a scene's settings.
const (
	MinLength     = 2 // of a Track
	MaxLength     = 100
	MinLead       = 1 // while a chase goes on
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

// Phrase implements words.Sayer.
func (s Stakes) Phrase() words.Phrase { return words.Term("stakes", string(s)) }

// Pace is who opens each round after the first.
type Pace string

// The paces. The zero one plays as AutoPace.
const (
	AutoPace Pace = "auto"
	GMPace   Pace = "gm"
)

// Check refuses a pace that there isn't.
func (p Pace) Check() error {
	if p != "" && p != AutoPace && p != GMPace {
		return refusal.Unknown.Say("settings.unknown_pace", string(p))
	}
	return nil
}

// Option is a setting, by the name of its option in a command.
type Option string

// The options.
const (
	NameOption       Option = "name"
	LengthOption     Option = "length"
	TrackOption      Option = "track"
	PaceOption       Option = "pace"
	LeadOption       Option = "lead"
	TerrainOption    Option = "terrain"
	DifficultyOption Option = "difficulty"
	DeadlineOption   Option = "deadline"
	StakesOption     Option = "adrenaline"
	SavesOption      Option = "saves"
	AttacksOption    Option = "attacks"
)

// Span is a length of time in whole seconds. As a deadline, 0 is none.
type Span int64

// Duration returns the span as a duration.
func (s Span) Duration() time.Duration { return time.Duration(s) * time.Second }

// CheckDeadline refuses a file's deadline that could not have been typed.
func (s Span) CheckDeadline() (err error) {
	if s != 0 {
		_, err = typed.Duration(fmt.Sprint(s, "s"))
	}
	return err
}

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
	Pace     Pace          `json:"pace,omitempty"`
}

// Amendment is a change of settings, as typed. A zero field leaves its setting alone.
type Amendment struct {
	Name, Deadline, Saves    string
	Length, Lead, Difficulty *int
	Terrain                  chase.Terrain
	Stakes                   Stakes
	Pace                     Pace
	Attacks                  *bool
	// Track names a saved one. It gives the features, and the length and Difficulty
	// unless those are given too.
	Track string
}

// Amend applies an amendment, or refuses it.
func (s *Scene) Amend(a Amendment, saved Tracks) (err error) {
	if a.Track != "" {
		track, err := saved.Find(a.Track)
		if err != nil {
			return err
		}
		a.Length, a.Difficulty = cmp.Or(a.Length, &track.Length), cmp.Or(a.Difficulty, &track.Difficulty)
		s.Features = slices.Clone(track.Features)
	}
	if err := s.checkAmendable(a); err != nil {
		return err
	}
	if a.Name != "" {
		s.Name, err = sheet.Name("what.scene_name", a.Name)
		if err != nil {
			return err
		}
	}
	if a.Deadline != "" {
		s.Deadline, err = ReadDeadline(a.Deadline)
		if err != nil {
			return err
		}
	}
	// The form sends back dice that were not touched, and an older d66 must not be read anew.
	if a.Saves != "" && a.Saves != s.Terms.DiceWords() {
		s.Terms, err = readTerms(a.Saves)
		if err != nil {
			return err
		}
	}
	setIfGiven(&s.Length, a.Length)
	setIfGiven(&s.Lead, a.Lead)
	setIfGiven(&s.Opening, a.Difficulty)
	setIfGiven(&s.Attacks, a.Attacks)
	s.Terrain, s.Stakes = cmp.Or(a.Terrain, s.Terrain), cmp.Or(a.Stakes, s.Stakes)
	s.Pace = cmp.Or(a.Pace, s.Pace)
	if s.Stakes == Off {
		s.Pools, s.Link = nil, ""
	}
	return cmp.Or(s.checkSettings(), vetFeatures(s.Features, s.Length))
}

func setIfGiven[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}

func (s *Scene) checkAmendable(a Amendment) error {
	switch takes := s.Traits().Takes; {
	case a.Length != nil && !takes(LengthOption):
		return refusal.Illegal.Say("settings.no_length", s.Kind)
	case (a.Lead != nil && !takes(LeadOption)) || (a.Terrain != "" && !takes(TerrainOption)):
		return refusal.Illegal.Say("settings.no_lead", s.Kind)
	case !s.Traits().Vehicles && (a.Difficulty != nil || a.Stakes != "" || (a.Attacks != nil && !takes(AttacksOption))):
		return refusal.Illegal.Say("on_foot.fixed", s.Kind)
	case (a.Difficulty != nil && !takes(DifficultyOption)) || (a.Stakes != "" && !takes(StakesOption)) || (a.Attacks != nil && !takes(AttacksOption)):
		return refusal.Illegal.Say("settings.fixed", s.Kind)
	case s.Phase == Lobby:
		return nil
	case a.Difficulty != nil && *a.Difficulty != s.Opening:
		return refusal.Illegal.Say("settings.started", s.Kind)
	case a.Stakes != "" && a.Stakes != s.Stakes && len(s.Saves) > 0:
		return refusal.Illegal.Say("settings.save_open")
	case a.Length != nil && *a.Length != s.Length && s.First(func(o *Seat) bool { return o.Racing() && o.Position >= *a.Length }) != nil:
		return refusal.Illegal.Say("settings.track_too_short", *a.Length)
	}
	return nil
}

func (s *Scene) checkSettings() error {
	if !slices.Contains([]Stakes{Off, SetbackStakes, CrashStakes}, s.Stakes) {
		return refusal.Unknown.Say("settings.unknown_stakes", string(s.Stakes))
	}
	if err := cmp.Or(s.Pace.Check(), s.Mode().CheckSettings(s.Settings)); err != nil || !s.Traits().Takes(DifficultyOption) {
		return err
	}
	return refusal.Range("what.opening", s.Opening, race.MinDifficulty, MaxDifficulty)
}

// Describe lists the settings that the kind of scene has.
func (s *Scene) Describe() words.Phrase {
	return words.Dots(
		s.Mode().Describe(s.Settings),
		words.Semicolons(s.Features...),
		words.If(s.Stakes != Off, "settings.adrenaline", s.Stakes, DescribeTerms(s.Terms, fury.Driving)),
		words.If(!s.Traits().Vehicles && s.Terms != standardTerms(journal.ByTest), "on_foot.saves", DescribeTerms(s.Terms, fury.Athletics)),
		words.If(s.Attacks, "settings.attacks"),
		words.If(s.Pace == GMPace, "settings.gm_pace"),
		words.If(s.Deadline == 0, "settings.no_deadline"),
		words.If(s.Deadline != 0, "settings.deadline", s.Deadline.Duration()),
	)
}
