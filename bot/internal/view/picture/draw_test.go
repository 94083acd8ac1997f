package picture

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/lang"
)

var sampleDir = flag.String("samples", "", "write the sample pictures to this `directory`, to look at")

func mustDraw(t testing.TB, spec Spec) chat.File {
	t.Helper()
	file, err := Draw(spec.Encode(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func mustDecode(t testing.TB, file chat.File) image.Image {
	t.Helper()
	im, err := png.Decode(bytes.NewReader(file.Data))
	if err != nil {
		t.Fatal(err)
	}
	return im
}

func TestSamplesFitDiscord(t *testing.T) {
	for name, spec := range samples() {
		file := mustDraw(t, spec)
		size, err := png.DecodeConfig(bytes.NewReader(file.Data))
		if err != nil || size.Width != width || size.Height > width*4/3 {
			t.Errorf("%s is %d by %d: %v", name, size.Width, size.Height, err)
		}
		if chat.Length(file.Alt) > chat.MaxAltText || !strings.HasSuffix(file.Alt, ".") {
			t.Errorf("%s has alt text that is too long or cut off: %s", name, file.Alt)
		}
		if strings.HasSuffix(name, "-6") && len(file.Data) > 100_000 {
			t.Errorf("%s takes %d bytes", name, len(file.Data))
		}
		if *sampleDir != "" {
			if err := os.WriteFile(filepath.Join(*sampleDir, name+".png"), file.Data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestAltText(t *testing.T) {
	for name, want := range map[string]string{
		"race-6":        "“Midnight on the Autobahn”. Race after round 5, on a Track of 10, at Difficulty 6. Dom at 8 (+2, pool 9 of 20). Letty at 6 (+1, ram, pool 14 of 24). Big Søren at 4, crashed (−1,",
		"race-20":       "at 12, winner",
		"chase-caught":  "at Lead 0, made the catch (−2,",
		"chase-escaped": "is the runner, escaped",
		"chart-6":       "crashed in round",
	} {
		if got := mustDraw(t, samples()[name]).Alt; !strings.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", name, got, want)
		}
	}
}

func TestAChartTakesItsNumberOfRounds(t *testing.T) {
	draw := func(rounds int) chat.File {
		return mustDraw(t, Spec{Chart: &Chart{Length: 5, Rounds: rounds, Lines: []Line{{Name: "Dom", Positions: []int{0, 1, 2, 3}}}}})
	}
	for rounds, want := range map[int]string{0: "over 3 rounds,", 1: "over 1 round,", 4: "over 4 rounds,"} {
		if got := draw(rounds); !strings.Contains(got.Alt, want) || bytes.Equal(got.Data, draw(3).Data) != (rounds == 0) {
			t.Errorf("given %d rounds: %s", rounds, got.Alt)
		}
	}
}

func TestEveryFactOfARaceShows(t *testing.T) {
	race := func() *Race { r := sixRacers(); r.Racers = r.Racers[3:4]; return r }
	plain := mustDraw(t, Spec{Race: race()}).Data
	for fact, change := range map[string]func(*Race, *Racer){
		"title":           func(r *Race, _ *Racer) { r.Title = "" },
		"round":           func(r *Race, _ *Racer) { r.Round++ },
		"length":          func(r *Race, _ *Racer) { r.Length++ },
		"Dash line":       func(r *Race, _ *Racer) { r.Dash = 0 },
		"Difficulty":      func(r *Race, _ *Racer) { r.Difficulty++ },
		"name":            func(_ *Race, r *Racer) { r.Name = "Han" },
		"gain":            func(_ *Race, r *Racer) { r.From-- },
		"loss":            func(_ *Race, r *Racer) { r.From++ },
		"pool":            func(_ *Race, r *Racer) { r.Pool++ },
		"rating":          func(_ *Race, r *Racer) { r.Rating++ },
		"move":            func(_ *Race, r *Racer) { r.Move = "dash" },
		"Raise":           func(_ *Race, r *Racer) { r.Raised = true },
		"crash":           func(_ *Race, r *Racer) { r.Crashed = true },
		"earlier crash":   func(_ *Race, r *Racer) { r.CrashedEarlier = true },
		"win":             func(_ *Race, r *Racer) { r.Winner = true },
		"racer's number":  func(_ *Race, r *Racer) { r.Number = 7 },
		"kind of vehicle": func(_ *Race, r *Racer) { r.Vehicle = "truck" },
	} {
		r := race()
		change(r, &r.Racers[0])
		if bytes.Equal(mustDraw(t, Spec{Race: r}).Data, plain) {
			t.Errorf("the %s doesn't show", fact)
		}
	}
}

func TestAVehicleStandsAtItsSpace(t *testing.T) {
	for _, length := range []int{2, 5, 10, 100} {
		r := &Race{Length: length}
		spaces := []int{0, 1, length, length + 1}
		for _, space := range spaces {
			r.Racers = append(r.Racers, Racer{Driver: Driver{Vehicle: "truck"}, From: space, To: space})
		}
		im, l, before := mustDecode(t, mustDraw(t, Spec{Race: r})), layoutFor(len(spaces)), 0
		for i, space := range spaces {
			nose, y := 0, headerHeight+rulerHeight+(i+1)*int(l.pitch)-18
			for x := range width {
				if color.RGBAModel.Convert(im.At(x, y)) == paint(i+1) {
					nose = x
				}
			}
			if nose <= before || space == length && (nose < int(l.end)-2 || nose > int(l.end)) {
				t.Errorf("Track %d: the nose for space %d is at %d, after one at %d", length, space, nose, before)
			}
			before = nose
		}
	}
}

func TestNamesTheFontLacks(t *testing.T) {
	s, err := openStudio()
	if err != nil {
		t.Fatal(err)
	}
	c := &canvas{artist: artist{studio: s, lang: lang.English}, faces: map[style]font.Face{}}
	for name, want := range map[string]string{
		"Zoë": "Zoë", "Zoe\u0308": "Zoë", "Дмитрий": "Дмитрий", "Nguyễn": "Nguyen", "Mia 🔥": "Mia", "𝐃𝐨𝐦": "Dom",
		"高橋": "高橋", "Ken 高橋": "Ken 高橋", "ｶﾞｸ": "ガク", "Ana 👩\u200d🚀": "Ana", "علی\u200cرضا": "علی\u200cرضا",
		"สมชาย": "Racer 4", "Ken สมชาย": "Racer 4", "🏎️": "Racer 4", "": "Racer 4",
	} {
		if got := c.artist.name(name, 4); got != want {
			t.Errorf("%q is shown as %q, want %q", name, got, want)
		}
		if CanDraw(name) != (want != "Racer 4") {
			t.Errorf("CanDraw(%q) disagrees with the picture", name)
		}
	}
	if got, s := c.fit("Blood Moon Biker 12", medium, small.size, 150); !strings.HasSuffix(got, "…12") || c.measure(got, s) > 150 {
		t.Errorf("a long name is cut to %q", got)
	}
}

func TestConcurrentPicturesDontMix(t *testing.T) {
	var wg sync.WaitGroup
	for _, name := range []string{"race-2-drag", "chart-2", "chase-escaped"} {
		spec := samples()[name]
		want := mustDraw(t, spec).Data
		for range 2 {
			wg.Go(func() {
				if got, err := Draw(spec.Encode(), nil); err != nil || !bytes.Equal(got.Data, want) {
					t.Errorf("%s came out differently: %v", name, err)
				}
			})
		}
	}
	wg.Wait()
}

func TestDamagedSpecs(t *testing.T) {
	for _, spec := range []string{
		``, `{`, `{}`, `null`, `{"race":{"length":10}}`, `{"race":{"racers":[{}]}}`, `{"race":{},"chase":{}}`,
		`{"chart":{"length":5,"lines":[{}]}}`, `{"chart":{"length":5,"lines":[{"start":-1,"positions":[0]}]}}`,
		string(Spec{Race: crowd(maxLanes+1, 10, 5)}.Encode()),
	} {
		if _, err := Draw([]byte(spec), nil); err == nil {
			t.Errorf("%.60s was drawn", spec)
		}
	}
}

func FuzzDraw(f *testing.F) {
	f.Add([]byte(`{"race":{"length":1,"dash":-4,"racers":[{"from":-9,"to":9000000000000,"pool":-1,"number":-3}]}}`))
	f.Add([]byte(`{"race":{"length":100,"racers":[{"from":900,"to":800},{"crashed_earlier":true}]}}`))
	f.Add([]byte(`{"chase":{"runner":{"crashed":true}}}`))
	f.Add([]byte(`{"chart":{"length":1,"lines":[{"positions":[-5]},{"start":7,"positions":[99999999999]}]}}`))
	f.Add([]byte(`{"replay":{"reveals":[{"race":{"length":1,"racers":[{"from":-9,"to":9000000}]}},{"race":{"length":9,"racers":[{},{"move":"ram"}]}}]}}`))
	f.Fuzz(func(t *testing.T, spec []byte) {
		file, err := Draw(spec, nil)
		if err != nil {
			return
		}
		if size, _, err := image.DecodeConfig(bytes.NewReader(file.Data)); err != nil || size.Width != width || chat.Length(file.Alt) > chat.MaxAltText {
			t.Errorf("drawn past the limits: %s", file.Alt)
		}
	})
}

func BenchmarkDraw(b *testing.B) {
	for _, name := range []string{"race-6", "chase-6", "chart-6", "race-20", "chart-20-long", "race-scripts"} {
		spec := samples()[name]
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var file chat.File
			for b.Loop() {
				file = mustDraw(b, spec)
			}
			b.ReportMetric(float64(len(file.Data))/1000, "KB/picture")
		})
	}
}
