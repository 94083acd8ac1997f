package scene

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/race"
)

// The limits of saved Tracks.
const (
	MaxTracks        = 25
	MaxFeatures      = 12
	maxFeatureChange = 5
)

// Feature is a space on which a racer who starts a round there rolls at more or
// less Difficulty.
type Feature struct {
	Space  int    `json:"space"`
	Name   string `json:"name"`
	Change int    `json:"change"`
}

// Phrase implements words.Sayer.
func (f Feature) Phrase() words.Phrase {
	return words.Say("track.feature", f.Space, f.Name, words.Signed(f.Change))
}

// Track is a race's road, kept by name. Its Features are never changed in place.
type Track struct {
	Name       string    `json:"name"`
	Length     int       `json:"length"`
	Difficulty int       `json:"difficulty"`
	Features   []Feature `json:"features,omitempty"`
}

// Phrase implements words.Sayer.
func (t Track) Phrase() words.Phrase {
	return words.Dots(words.Say("line.bold", t.Name), words.Say("race.settings", t.Length, t.Difficulty), words.Semicolons(t.Features...))
}

// Vet refuses a Track that is out of range, and cleans its names.
func (t *Track) Vet() (err error) {
	t.Name, err = sheet.Name("what.track_name", t.Name)
	return cmp.Or(err, refusal.Range("race.length", t.Length, MinLength, MaxLength),
		refusal.Range("what.opening", t.Difficulty, race.MinDifficulty, MaxDifficulty), vetFeatures(t.Features, t.Length))
}

// vetFeatures refuses features that don't fit a Track of that length. It sorts them and cleans their names.
func vetFeatures(features []Feature, length int) (err error) {
	if err := refusal.Range("what.features", len(features), 0, MaxFeatures); err != nil {
		return err
	}
	slices.SortStableFunc(features, func(a, b Feature) int { return cmp.Compare(a.Space, b.Space) })
	for i := range features {
		f := &features[i]
		f.Name, err = sheet.Name("what.feature_name", f.Name)
		switch {
		case err != nil:
			return err
		case f.Space < 0 || f.Space >= length:
			return refusal.Limit.Say("track.off_the_end", f.Name, f.Space, length-1)
		case i > 0 && features[i-1].Space == f.Space:
			return refusal.Ambiguous.Say("track.same_space", features[i-1].Name, f.Name, f.Space)
		case f.Change < -maxFeatureChange || f.Change > maxFeatureChange:
			return refusal.Limit.Say("track.too_steep", f.Name, maxFeatureChange)
		}
	}
	return nil
}

// Tracks is a list of saved Tracks.
type Tracks []Track

// Names lists the names, in order.
func (tracks Tracks) Names() (names []string) {
	for _, t := range tracks {
		names = append(names, t.Name)
	}
	return names
}

// Find returns the Track that someone typed.
func (tracks Tracks) Find(text string) (Track, error) {
	if len(tracks) == 0 {
		return Track{}, refusal.Unknown.Say("track.none")
	}
	at, err := typed.Match("noun.track", text, tracks.Names())
	if err != nil {
		return Track{}, err
	}
	return tracks[at], nil
}

// Without returns a copy of the list that lacks the Track of that name.
func (tracks Tracks) Without(name string) Tracks {
	return slices.DeleteFunc(slices.Clone(tracks), func(t Track) bool { return typed.Fold(t.Name) == typed.Fold(name) })
}

// With returns a copy of the list that has a Track, in place of any namesake.
func (tracks Tracks) With(t Track) (Tracks, error) {
	if err := t.Vet(); err != nil {
		return tracks, err
	}
	tracks = tracks.Without(t.Name)
	if len(tracks) == MaxTracks {
		return tracks, refusal.Limit.Say("track.full", MaxTracks)
	}
	return append(tracks, t), nil
}

// Vetted checks a list from a file, and returns it cleaned and without namesakes.
func (tracks Tracks) Vetted() (vetted Tracks, err error) {
	for _, t := range tracks {
		vetted, err = vetted.With(t)
		if err != nil {
			return nil, err
		}
	}
	return vetted, nil
}

// FeatureUnder returns the feature on which a driver starts this round, or the zero one.
func (s *Scene) FeatureUnder(seat *Seat) Feature {
	if at := slices.IndexFunc(s.Features, func(f Feature) bool { return f.Space == seat.Position }); at >= 0 && seat.Drives() {
		return s.Features[at]
	}
	return Feature{}
}
