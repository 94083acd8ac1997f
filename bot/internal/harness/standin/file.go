package standin

import (
	"net/http"
	"net/url"
	"strings"
)

// File is an attachment, which the server also serves at URL.
type File struct {
	ID   string `json:"id"`
	Name string `json:"filename"`
	Alt  string `json:"description,omitempty"`
	Size int    `json:"size"`
	URL  string `json:"url"`
	Data []byte `json:"-"`
}

const filesPath = "/attachments/"

func (s *Server) hostFile(f File) File {
	f.ID, f.Size = s.nextID(), len(f.Data)
	f.URL = "http://" + s.host + filesPath + f.ID + "/" + url.PathEscape(f.Name)
	s.hosted[f.ID] = f.Data
	return f
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	id, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, filesPath), "/")
	s.mu.Lock()
	data, ok := s.hosted[id]
	if r.Header.Get("Authorization") != "" {
		s.violate("the bot's token was sent to the attachment host")
	}
	s.mu.Unlock()
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Disposition", "attachment")
	_, _ = w.Write(data)
}
