package scenario

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// prose joins a script's words, and breaks a line at each \n.
func prose(words []string) string { return strings.ReplaceAll(strings.Join(words, " "), `\n`, "\n") }

func (s *stage) write(l line) error {
	user := s.person(l.args[0])
	s.transcript.add(user.Name + " writes " + strings.Join(l.args[1:], " "))
	_, err := user.In(s.channel).Write(prose(l.args[1:]))
	return err
}

func (s *stage) webhook(l line) error {
	s.transcript.add("A webhook posts as " + l.args[0] + ": " + strings.Join(l.args[1:], " "))
	_, err := s.channel.PostByWebhook(l.args[0], prose(l.args[1:]))
	return err
}

func (s *stage) emoji(l line) error {
	if s.channel.Guild == nil {
		return fmt.Errorf("%s is in no server", s.channel.Name)
	}
	s.channel.Guild.AddEmoji(l.args[0])
	return nil
}

// useOn runs a message command on the newest lasting message whose text matches.
func (s *stage) useOn(c standin.Client, command string, text *regexp.Regexp) (*standin.Action, error) {
	for _, m := range slices.Backward(c.Channel.SeenBy(c.User)) {
		if !m.Ephemeral && text.MatchString(s.reader.plain(m.Content)) {
			return c.UseOn(m.ID, command)
		}
	}
	return nil, fmt.Errorf("%s sees no message like %q", c.User.Name, text)
}

var imageEncoders = map[string]func(io.Writer, image.Image) error{
	".png": png.Encode,
	".jpg": func(w io.Writer, im image.Image) error { return jpeg.Encode(w, im, nil) },
	".gif": func(w io.Writer, im image.Image) error { return gif.Encode(w, im, nil) },
}

// image writes a picture of one colour into the script's folder.
func (s *stage) image(l line) error {
	var width, height int
	ink := color.RGBA{A: 255}
	_, err := fmt.Sscanf(l.args[1]+" "+l.args[2], "%dx%d %2x%2x%2x", &width, &height, &ink.R, &ink.G, &ink.B)
	encode := imageEncoders[filepath.Ext(l.args[0])]
	if err != nil || encode == nil || width < 1 || height < 1 || !filepath.IsLocal(l.args[0]) {
		return fmt.Errorf("want a .png, .jpg or .gif, a size and a colour, as in: image rex.png 300x200 ff0000")
	}
	var file bytes.Buffer
	if err := encode(&file, image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{ink})); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.dir, l.args[0]), file.Bytes(), 0o600)
}

// painted checks whether a picture that was shown since the last action began
// has a patch of a colour, as it does if it holds a portrait that image made.
func (s *stage) painted(l line) error {
	const leastPixels, tolerance = 100, 12
	var want [3]uint8
	if _, err := fmt.Sscanf(l.args[0], "%2x%2x%2x", &want[0], &want[1], &want[2]); err != nil {
		return fmt.Errorf("%q is not a colour such as ff0000", l.args[0])
	}
	near := func(have uint32, want uint8) bool {
		return max(int(have>>8)-int(want), int(want)-int(have>>8)) <= tolerance
	}
	pixels := 0
	for _, entry := range s.recent() {
		for _, file := range entry.Message.Files {
			im, _, err := image.Decode(bytes.NewReader(file.Data))
			if err != nil {
				continue // It is no picture.
			}
			for y := range im.Bounds().Dy() {
				for x := range im.Bounds().Dx() {
					if r, g, b, _ := im.At(x, y).RGBA(); near(r, want[0]) && near(g, want[1]) && near(b, want[2]) {
						pixels++
					}
				}
			}
		}
	}
	if found := pixels >= leastPixels; found == l.not {
		return fmt.Errorf("the new pictures have %d pixels of %s", pixels, l.args[0])
	}
	return nil
}
