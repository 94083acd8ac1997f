package picture

import (
	"bytes"
	"strings"
	"testing"
)

func TestStandingsAltText(t *testing.T) {
	s := season(1)
	s.Racers[0].Name = "Dom"
	want := "“The Sunday League”. Standings of the season “Winter 2026”. 1: Dom, points 120 (races 14, wins 6, crashes 0)."
	if got := mustDraw(t, Spec{Standings: s}); got.Alt != want || got.Name != "standings.png" {
		t.Errorf("%s: %s", got.Name, got.Alt)
	}
	got := mustDraw(t, Spec{Standings: season(MaxStandings)}).Alt
	if !strings.Contains(got, "The first 20 of 100 racers are shown.") || strings.Count(got, "points") != drawnStandings {
		t.Error(got)
	}
	if _, err := Draw(Spec{Standings: season(MaxStandings + 1)}.Encode(), nil); err == nil {
		t.Error("too many racers were drawn")
	}
}

func TestEveryFactOfTheStandingsShows(t *testing.T) {
	plain := mustDraw(t, Spec{Standings: season(1)}).Data
	for fact, change := range map[string]func(*Standings, *Standing){
		"title":   func(s *Standings, _ *Standing) { s.Title = "" },
		"season":  func(s *Standings, _ *Standing) { s.Season = "Spring" },
		"name":    func(_ *Standings, r *Standing) { r.Name = "Han" },
		"place":   func(_ *Standings, r *Standing) { r.Place++ },
		"points":  func(_ *Standings, r *Standing) { r.Points++ },
		"races":   func(_ *Standings, r *Standing) { r.Races++ },
		"wins":    func(_ *Standings, r *Standing) { r.Wins++ },
		"crashes": func(_ *Standings, r *Standing) { r.Crashes++ },
	} {
		s := season(1)
		change(s, &s.Racers[0])
		if bytes.Equal(mustDraw(t, Spec{Standings: s}).Data, plain) {
			t.Errorf("the %s doesn't show", fact)
		}
	}
}
