package picture

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/text/lang"
)

var retake = flag.Bool("retake", false, "redraw docs/replay.gif and docs/tower.png")

// shortRace has a swerve, a ram, a crash and a change of lead.
func shortRace() *Replay {
	names := []string{"Dom", "Letty", "Shaw", "Mia"}
	cars := []string{"muscle car", "motorcycle", "interceptor", "sports car"}
	spaces := [][]int{{0, 0, 0, 0}, {2, 1, 1, 0}, {3, 3, 2, 1}, {5, 4, 4, 2}, {5, 6, 4, 4}, {7, 8, 4, 5}, {9, 10, 4, 6}}
	moved := map[[2]int]string{{2, 1}: "swerve", {3, 2}: "ram", {4, 2}: "ram", {5, 0}: "swerve", {6, 0}: "ram"}
	replay := &Replay{}
	for round := 1; round < len(spaces); round++ {
		r := &Race{Title: "Midnight on the Autobahn", Round: round, Length: 10, Dash: 7, Difficulty: 4 + round/5}
		for i, name := range names {
			d := Driver{Name: name, Vehicle: cars[i], Rating: 20, Pool: 20 - spaces[round][i] - round, Move: moved[[2]int{round, i}], Raised: round == 5 && i == 1}
			if name == "Shaw" && round >= 4 {
				d.Crashed, d.CrashedEarlier, d.Pool = round == 4, round > 4, 12
			}
			r.Racers = append(r.Racers, Racer{Driver: d, From: spaces[round-1][i], To: spaces[round][i], Winner: spaces[round][i] == 10})
		}
		replay.Reveals = append(replay.Reveals, Spec{Race: r})
	}
	return replay
}

// longRace keeps everyone moving and changing, which costs the most bytes.
func longRace(racers, rounds int) *Replay {
	random := rand.New(rand.NewPCG(3, 4))
	replay, at := &Replay{}, make([]int, racers)
	for round := range rounds {
		r := withFeatures(crowd(racers, 100, round+1), maxFeatures)
		for i := range r.Racers {
			v := &r.Racers[i]
			v.From, v.Crashed, v.CrashedEarlier, v.Raised = at[i], false, false, true
			at[i] += random.IntN(3)
			v.To, v.Move = at[i], []string{"ram", "swerve"}[random.IntN(2)]
		}
		replay.Reveals = append(replay.Reveals, Spec{Race: r})
	}
	return replay
}

func shortChase() *Replay {
	first, last := threeRunners(), threeRunners()
	first.Round, first.Runners[1].Escaped = 3, false
	first.Runners[2].Pursuers[0] = Pursuer{Driver: first.Runners[2].Pursuers[0].Driver, From: 5, To: 1}
	return &Replay{Reveals: []Spec{{Chase: first}, {Chase: last}}}
}

// play returns the frames as they are seen.
func play(t *testing.T, data []byte) (seen []*image.RGBA) {
	t.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if g.LoopCount != 0 {
		t.Error("it doesn't loop")
	}
	screen := image.NewRGBA(g.Image[0].Rect)
	for _, im := range g.Image {
		screen = &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect}
		draw.Draw(screen, im.Rect, im, im.Rect.Min, draw.Over)
		seen = append(seen, screen)
	}
	return seen
}

func TestAReplayOpensOnTheEndingAndCarsMove(t *testing.T) {
	file := mustDraw(t, Spec{Replay: shortRace()})
	if want := "An animated replay, which ends like this. Race after round 6,"; file.Name != "replay.gif" || !strings.Contains(file.Alt, want) || !strings.Contains(file.Alt, "Letty at 10, winner") {
		t.Errorf("%s: %s", file.Name, file.Alt)
	}
	var noses []int
	frames := play(t, file.Data)
	for _, im := range frames {
		nose, y := 0, headerHeight+rulerHeight+4*int(layoutFor(4).pitch)-16
		for x := range width {
			if im.At(x, y) == color.Color(paint(4)) {
				nose = x
			}
		}
		noses = append(noses, nose)
	}
	if !frames[0].Opaque() || noses[0] != noses[len(noses)-1] || !slices.IsSorted(noses[1:]) || len(slices.Compact(slices.Clone(noses))) < 30 {
		t.Errorf("Mia's nose is at %v", noses)
	}
	if *retake {
		if err := os.WriteFile("../../../../docs/replay.gif", file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReplaysFitDiscord(t *testing.T) {
	for name, replay := range map[string]*Replay{"replay-chase": shortChase(), "replay-20-long": longRace(20, 100)} {
		file := mustDraw(t, Spec{Replay: replay})
		if len(file.Data) >= 2_000_000 || !strings.HasSuffix(file.Alt, ".") {
			t.Errorf("%s takes %d bytes: %s", name, len(file.Data), file.Alt)
		}
		if *sampleDir != "" {
			if err := os.WriteFile(filepath.Join(*sampleDir, name+".gif"), file.Data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func prepared(t *testing.T, spec *Replay) (*replay, artist) {
	t.Helper()
	r := &replay{specs: spec.Reveals}
	s, err := openStudio()
	if err != nil {
		t.Fatal(err)
	}
	if err := r.prepare(); err != nil {
		t.Fatal(err)
	}
	return r, artist{studio: s, lang: lang.English}
}

func TestAReplayDropsFramesToFit(t *testing.T) {
	const limit = 120_000
	r, s := prepared(t, shortRace())
	data, err := r.within(limit, s)
	if err != nil || len(data) >= limit {
		t.Fatal(len(data), err)
	}
	if frames := len(play(t, data)); frames <= fewestSteps || frames > 6*mostSteps {
		t.Errorf("%d frames", frames)
	}
}

func TestSamplingLosesNoCrashOrMovement(t *testing.T) {
	r, s := prepared(t, shortRace())
	var all []stage
	for _, one := range r.reveals {
		all = append(all, one.stage(s))
	}
	kept := sample(all, 2)
	letty, shaw := kept[1].road.lanes[1], kept[1].road.lanes[2]
	if len(kept) != 2 || letty.from != 4 || letty.change != "+6" || !letty.won || !shaw.Crashed || shaw.CrashedEarlier {
		t.Errorf("%d rounds, ending with %+v and %+v", len(kept), letty, shaw)
	}
	if early := kept[1].underWay(kept[0], .5); !early.header.outcome.IsZero() || early.road.lanes[1].won || early.road.lanes[2].Crashed {
		t.Errorf("a round under way shows its outcome: %+v", early)
	}
}

func TestDamagedReplays(t *testing.T) {
	race := Spec{Race: crowd(1, 5, 1)}
	for what, reveals := range map[string][]Spec{
		"no rounds":          nil,
		"too many rounds":    slices.Repeat([]Spec{race}, MaxReveals+1),
		"a race and a chase": {race, {Chase: threeRunners()}},
		"a replay":           {{Replay: shortChase()}},
		"a damaged reveal":   {race, {Race: &Race{}}},
	} {
		if _, err := Draw(Spec{Replay: &Replay{Reveals: reveals}}.Encode(), nil); err == nil {
			t.Errorf("a replay of %s was drawn", what)
		}
	}
}

func BenchmarkReplay(b *testing.B) {
	for name, replay := range map[string]*Replay{"4-short": shortRace(), "8-long": longRace(8, 100), "20-long": longRace(20, 100)} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			size := 0
			for b.Loop() {
				size = len(mustDraw(b, Spec{Replay: replay}).Data)
			}
			b.ReportMetric(float64(size)/1000, "KB/picture")
		})
	}
}
