package page_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// useApp runs a message command on the newest lasting message whose text matches.
func (b tab) useApp(text, command string) {
	b.t.Helper()
	article := b.wait(`find("article:not(.private)", %s)?.id`, text)
	b.press("[id='"+article+"'] .apps", "Apps")
	b.press("dialog button", command)
}

// story uploads a portrait, posts by the form, adds a webhook's message, and edits and retracts.
func story(b tab) {
	var face bytes.Buffer
	path := filepath.Join(b.t.TempDir(), "dom.png")
	err := png.Encode(&face, image.NewPaletted(image.Rect(0, 0, 300, 200), color.Palette{color.RGBA{R: 220, G: 90, B: 40, A: 255}}))
	if err := errors.Join(err, os.WriteFile(path, face.Bytes(), 0o600)); err != nil {
		b.t.Fatal(err)
	}
	b.become("Dom")
	b.paste("#line", "/character edit portrait:")
	b.press("#offers div", "Choose a file")
	b.do(chromedp.SetUploadFiles(chromedp.ID("file"), []string{path}))
	b.line("/character edit portrait:dom.png ")
	b.keys(kb.Enter)
	b.wait(`find(".private img[alt='Portrait of Dom']")?.naturalWidth === 192`)

	b.send("/say")
	b.paste("dialog textarea", "I drop a *gear*.\n\nThe brige begins to lift.")
	b.press("dialog button", "Submit")
	b.see(".beside blockquote", `gear\.\n\nThe brige`)
	b.wait(`find(".beside img")?.naturalWidth === 192 && !find("dialog")`)
	b.fits()

	b.send("Old Joe> Mind the gap.")
	b.see("article header b", "Old Joe")
	b.useApp("Mind the gap", "Add to the story")
	b.see(".private", "Added to the story, under the name Old Joe")

	b.useApp("The brige", "Edit or retract")
	b.paste("dialog textarea", "The bridge is up.")
	b.press("dialog button", "Submit")
	b.see(".beside blockquote", "The bridge is up")
	b.wait(`!find("dialog")`)
	b.send("/recap")
	b.see(".private", `The bridge is up[^]*Old Joe[^]*Mind the gap`)

	b.useApp("The bridge is up", "Edit or retract")
	b.press("dialog label", "Retract it instead")
	b.press("dialog button", "Submit")
	b.wait(`!find(".beside")`)
}
