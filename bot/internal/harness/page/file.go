package page

import (
	"bytes"
	"image"
	_ "image/gif" // The bot draws these three formats.
	_ "image/jpeg"
	_ "image/png"
	"io"
	"mime"
	"net/http"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// maxUpload is what Discord takes from a free account.
const maxUpload = 10 << 20

// uploadsKept is how many of each person's latest files stay in memory.
const uploadsKept = 3

// file is an attachment. Only a picture has a width and a height.
type file struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Alt    string `json:"alt,omitempty"`
	Size   int    `json:"size"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	// Beside says that it is shown small, beside the text.
	Beside bool `json:"beside,omitempty"`
	format string
}

func list(m standin.Message) []file {
	var listed []file
	for _, f := range m.Files {
		shown := measure(f)
		shown.Beside = m.Beside(f)
		listed = append(listed, shown)
	}
	return listed
}

func measure(f standin.File) file {
	picture, format, _ := image.DecodeConfig(bytes.NewReader(f.Data)) // Anything else measures 0 by 0.
	return file{ID: f.ID, Name: f.Name, Alt: f.Alt, Size: f.Size, Width: picture.Width, Height: picture.Height, format: format}
}

// download serves a file of a message that the user can see. Only a picture is
// shown in place, so no file can pass for a page or a script.
func (room *Room) download(w http.ResponseWriter, r *http.Request, user *standin.User) {
	seen := user.DM().SeenBy(user)
	for _, p := range room.places(user) {
		seen = append(seen, room.Discord.ChannelByID(p.ID).SeenBy(user)...)
	}
	for _, m := range seen {
		for _, f := range m.Files {
			if f.ID != r.PathValue("id") {
				continue
			}
			kind, disposition := "application/octet-stream", "attachment"
			if picture := measure(f); picture.Width > 0 {
				kind, disposition = "image/"+picture.format, "inline"
			}
			w.Header().Set("Content-Type", kind)
			w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": f.Name}))
			_, _ = w.Write(f.Data)
			return
		}
	}
	http.NotFound(w, r)
}

// upload keeps a file, whose name the user can then give to a file option.
func (room *Room) upload(w http.ResponseWriter, r *http.Request, user *standin.User) {
	room.uploading.Lock()
	defer room.uploading.Unlock()
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxUpload))
	if err != nil {
		http.Error(w, "the file did not arrive whole: it can be 10 MiB at most", http.StatusRequestEntityTooLarge)
		return
	}
	user.Upload(r.PathValue("name"), data)
	user.KeepUploads(uploadsKept)
	writeJSON(w, answer{})
}
