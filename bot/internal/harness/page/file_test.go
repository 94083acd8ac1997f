package page

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/png"
	"net/http/httptest"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func TestOnlyPicturesAreShownInPlace(t *testing.T) {
	discord, err := standin.Start(standin.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer discord.Close()
	var still, moving bytes.Buffer
	grey := image.NewGray(image.Rect(0, 0, 3, 2))
	if err := errors.Join(png.Encode(&still, grey), gif.Encode(&moving, grey, nil)); err != nil {
		t.Fatal(err)
	}
	channel := discord.Channel("table")
	channel.Restore(standin.Message{ID: "1", Files: []standin.File{
		{Name: "a.png", Data: still.Bytes()}, {Name: "b.gif", Data: moving.Bytes()}, {Name: "c.gif", Data: []byte("<html>")},
	}})
	room := Room{Discord: discord, Channels: []*standin.Channel{channel}, People: []*standin.User{discord.User("dom")}}
	files := list(channel.Messages()[0])
	for i, want := range []struct {
		width             int
		kind, disposition string
	}{{3, "image/png", "inline; filename=a.png"}, {3, "image/gif", "inline; filename=b.gif"}, {0, "application/octet-stream", "attachment; filename=c.gif"}} {
		got := httptest.NewRecorder()
		room.handler().ServeHTTP(got, httptest.NewRequest("GET", "http://localhost/as/dom/files/"+files[i].ID, nil))
		if h := got.Header(); files[i].Width != want.width || h.Get("Content-Type") != want.kind || h.Get("Content-Disposition") != want.disposition {
			t.Errorf("%+v is served with %v", files[i], h)
		}
	}
}
