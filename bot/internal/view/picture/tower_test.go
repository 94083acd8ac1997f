package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/portrait"
)

func drawTower(t *testing.T, tower Tower, portraits portrait.Source) (chat.File, image.Image) {
	t.Helper()
	file, err := Draw(Spec{Tower: &tower}.Encode(), portraits)
	if err != nil {
		t.Fatal(err)
	}
	im, err := png.Decode(bytes.NewReader(file.Data))
	if err != nil {
		t.Fatal(err)
	}
	return file, im
}

// pixelsLike counts those that are near a colour.
func pixelsLike(im image.Image, want color.RGBA) (n int) {
	near := func(got uint32, want byte) bool { return max(int(got>>8)-int(want), int(want)-int(got>>8)) < 12 }
	for y := headerHeight; y < im.Bounds().Dy(); y++ {
		for x := range width {
			if r, g, b, _ := im.At(x, y).RGBA(); near(r, want.R) && near(g, want.G) && near(b, want.B) {
				n++
			}
		}
	}
	return n
}

// With -retake, this redraws docs/tower.png.
func TestTheTowerAsPlayersSeeIt(t *testing.T) {
	tower := Tower{Title: "The Harbour Run", Shrouded: true, Floors: []Floor{
		{Number: 1, People: []Villain{{Name: "Sprocket", Beaten: true}, {Name: "The Twins", Beaten: true}}},
		{Number: 2, People: []Villain{{Name: "Inspector Quill", Beaten: true}, {Name: "Mercy Delacroix"}}},
		{Number: 3, People: []Villain{{Name: "The Harbourmaster"}}},
	}}
	file, im := drawTower(t, tower, nil)
	want := "The tower, from the top. A floor is shrouded in fog. The Harbourmaster on floor 3. Inspector Quill on floor 2, beaten. Mercy Delacroix on floor 2."
	if !strings.Contains(file.Alt, want) {
		t.Errorf("the alt text is %q", file.Alt)
	}
	if *retake {
		if err := os.WriteFile("../../../../docs/tower.png", file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	tower.Floors[2].People[0].Beaten = true
	if _, crossed := drawTower(t, tower, nil); pixelsLike(crossed, red) < pixelsLike(im, red)+1000 {
		t.Error("a villain who is beaten is not crossed out in red")
	}
}

func TestTheTowerShowsPortraits(t *testing.T) {
	teal := color.RGBA{0, 128, 128, 255}
	face := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(face, face.Rect, image.NewUniform(teal), image.Point{}, draw.Src)
	var stored bytes.Buffer
	if err := jpeg.Encode(&stored, face, nil); err != nil {
		t.Fatal(err)
	}
	tower := Tower{Floors: []Floor{{Number: 1, People: []Villain{{Name: "Orlok", Portrait: "face"}}}}}
	_, im := drawTower(t, tower, func(portrait.ID) portrait.Picture { return stored.Bytes() })
	if n := pixelsLike(im, teal); n != faceSide*faceSide {
		t.Errorf("%d pixels are the portrait's, want %d", n, faceSide*faceSide)
	}
}

func TestLongNamesThatBeginAlikeAreDrawnApart(t *testing.T) {
	for _, v := range []Villain{{}, {Secret: true}, {Beaten: true}} {
		drawn := func(name string) []byte {
			v.Name = name
			file, _ := drawTower(t, Tower{Floors: []Floor{{Number: 1, People: []Villain{v, {Name: "Orlok"}}}}}, nil)
			return file.Data
		}
		if bytes.Equal(drawn("Inspector Jean-Baptiste Marie Delacroix"), drawn("Inspector Jean-Baptiste Marie Moreau")) {
			t.Errorf("two who are like %+v look the same", v)
		}
	}
}

func TestTheFullestTowerIsDrawnAndNoLargerOne(t *testing.T) {
	var tower Tower
	for number := 1; number <= notebook.MaxFloor; number++ {
		people := []Villain{{Name: strings.Repeat("W", notebook.MaxName)}, {Name: "Her Serene Highness the Margravine", Secret: true}, {Name: "吸血鬼の王"}, {Name: "The Widow of the Ninth Ward"}}
		tower.Floors = append(tower.Floors, Floor{Number: number, People: people})
	}
	if file, _ := drawTower(t, tower, nil); chat.Length(file.Alt) > chat.MaxAltText || len(file.Data) > 200<<10 {
		t.Errorf("the alt text has %d characters, and the file %d bytes", chat.Length(file.Alt), len(file.Data))
	}
	tower.Floors = slices.Repeat(tower.Floors, 2)
	if _, err := Draw(Spec{Tower: &tower}.Encode(), nil); err == nil {
		t.Error("a tower past the limit was drawn")
	}
}
