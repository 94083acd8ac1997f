package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// SavedTracks lists the table's own Tracks, and then those of its campaign's that have other names.
func (o *Open) SavedTracks() scene.Tracks {
	if o.campaign == nil {
		return o.Tracks
	}
	shared := slices.DeleteFunc(slices.Clone(o.campaign.Tracks), func(t scene.Track) bool { return sheet.Index(o.Tracks.Names(), t.Name) >= 0 })
	return slices.Concat(o.Tracks, shared)
}

// TrackChange is a Track as typed. What it leaves out stays as it is, or is standard.
type TrackChange struct {
	Name, Features     string
	Length, Difficulty *int
}

// SaveTrack keeps a Track, in the campaign unless there is none or this is a private thread.
func (a Settings) SaveTrack(change TrackChange) (err error) {
	if err := a.CheckGMIfAny("deed.keep_tracks"); err != nil {
		return err
	}
	track, told := scene.Track{Name: a.MentionsToNames(change.Name), Length: race.StandardLength, Difficulty: fury.StandardDifficulty}, words.Key("track.saved")
	if at := sheet.Index(a.SavedTracks().Names(), track.Name); at >= 0 {
		track, told = a.SavedTracks()[at], "track.changed"
		track.Features = slices.Clone(track.Features)
	}
	track.Length, track.Difficulty = *cmp.Or(change.Length, &track.Length), *cmp.Or(change.Difficulty, &track.Difficulty)
	if change.Features != "" {
		features, err := typed.Features(a.MentionsToNames(change.Features))
		track.Features = nil
		if err != nil {
			return err
		}
		for _, f := range features {
			track.Features = append(track.Features, scene.Feature(f))
		}
	}
	kept := &a.Tracks
	switch {
	case a.campaign != nil && a.Private:
		a.KeptHere.Track = track.Name
	case a.campaign != nil:
		a.Tracks, kept = a.Tracks.Without(track.Name), &a.campaign.Tracks
	}
	*kept, err = kept.With(track)
	if err == nil {
		a.Log.Note(journal.TypeTable, told, a.actor(), (*kept)[len(*kept)-1])
	}
	return err
}

// DeleteTrack removes a saved Track. A race that is on it goes on.
func (a Settings) DeleteTrack(name string) error {
	track, err := a.SavedTracks().Find(name)
	if err := cmp.Or(a.CheckGMIfAny("deed.keep_tracks"), err); err != nil {
		return err
	}
	if sheet.Index(a.Tracks.Names(), track.Name) >= 0 {
		a.Tracks = a.Tracks.Without(track.Name)
	} else {
		a.campaign.Tracks = a.campaign.Tracks.Without(track.Name)
	}
	a.Log.Note(journal.TypeTable, "track.deleted", a.actor(), track)
	return nil
}
