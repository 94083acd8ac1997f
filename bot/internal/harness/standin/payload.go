package standin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

const (
	ephemeralFlag = 64
	silentFlag    = 4096
	loadingFlag   = 128
)

// payload is a message, a form or suggestions, as the bot sends them. In an
// edit, what is absent or null stays as it was, except that null clears the content.
type payload struct {
	Content     nullable      `json:"content"`
	Embeds      *[]Embed      `json:"embeds"`
	Rows        *[]Component  `json:"components"`
	Attachments *[]attachment `json:"attachments"`
	Mentions    *mentions     `json:"allowed_mentions"`
	Flags       int           `json:"flags"`

	Nonce        scalar `json:"nonce"`
	EnforceNonce bool   `json:"enforce_nonce"`

	CustomID string    `json:"custom_id"`
	Title    string    `json:"title"`
	Choices  *[]Choice `json:"choices"`
}

type attachment struct {
	ID   scalar `json:"id"`
	Name string `json:"filename"`
	Alt  string `json:"description"`
}

type mentions struct {
	Parse json.RawMessage `json:"parse"`
	Users []string        `json:"users"`
	Roles []string        `json:"roles"`
}

// nullable is a string that may be absent, or null.
type nullable struct {
	value *string
	null  bool
}

func (n *nullable) UnmarshalJSON(data []byte) error {
	n.null = string(data) == "null"
	return json.Unmarshal(data, &n.value)
}

// scalar is a string that may be sent as a number.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	var n json.Number
	if json.Unmarshal(data, &n) == nil {
		*s = scalar(n)
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

// unpack splits a body into its JSON and its files.
func (c *call) unpack(body []byte) *apiError {
	if len(body) > maxRequestBytes {
		return refuse(http.StatusRequestEntityTooLarge, 40005, "Request entity too large").blame("the request is over 25 MiB")
	}
	kind, params, _ := mime.ParseMediaType(c.http.Header.Get("Content-Type"))
	if kind != "multipart/form-data" {
		c.Body = body
		if len(body) > 0 && kind != "application/json" {
			return invalid("Content-Type is %q", kind)
		}
		return nil
	}
	c.files = map[string]File{}
	parts := multipart.NewReader(bytes.NewReader(body), params["boundary"])
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		if err != nil {
			return invalid("bad multipart body: %v", err)
		}
		if n, ok := strings.CutPrefix(part.FormName(), "files["); ok {
			c.files[strings.TrimSuffix(n, "]")] = File{Name: part.FileName(), Size: len(data), Data: data}
		} else if part.FormName() == "payload_json" {
			c.Body = data
		} else {
			return invalid("unknown part %q", part.FormName())
		}
	}
}

func (c *call) decode(into any) *apiError {
	if err := json.Unmarshal(c.Body, into); err != nil {
		return invalid("bad JSON: %v", err)
	}
	return nil
}

// revise returns m as p would leave it.
func (s *Server) revise(m Message, p payload, uploads map[string]File) (Message, *apiError) {
	m, refused := reword(m, p)
	if refused != nil {
		return m, refused
	}
	m.Loading = false
	m.Files, refused = attach(m.Files, p.Attachments, uploads)
	if refused != nil {
		return m, refused
	}
	if refused := cmp.Or(checkMessage(m, p.Flags), p.Mentions.check()); refused != nil {
		return m, refused
	}
	switch {
	case p.Mentions == nil && (p.Content.value != nil || m.Layout != nil || m.ID == ""):
		s.violate("a message has no allowed_mentions")
	case p.Mentions != nil && string(p.Mentions.Parse) == "null":
		s.violate("allowed_mentions.parse is null, which may not silence mentions as [] does")
	}
	for i, f := range m.Files {
		if s.config.Forget {
			m.Files[i].Data = nil
		} else if f.ID == "" {
			m.Files[i] = s.hostFile(f)
		}
	}
	return m, nil
}

// reword returns m with the text and the controls that p would leave it.
func reword(m Message, p payload) (Message, *apiError) {
	if m.Layout != nil || p.Flags&layoutFlag != 0 {
		return layOut(m, p)
	}
	if p.Content.null {
		m.Content = ""
	}
	m.Content = strings.TrimSpace(valueOr(p.Content.value, m.Content))
	m.Embeds = valueOr(p.Embeds, m.Embeds)
	m.Rows = valueOr(p.Rows, m.Rows)
	return m, nil
}

// attach appends uploads to files, unless there is a list of all to keep.
func attach(files []File, list *[]attachment, uploads map[string]File) ([]File, *apiError) {
	if list == nil {
		files = slices.Clone(files)
		for _, n := range slices.Sorted(maps.Keys(uploads)) {
			files = append(files, uploads[n])
		}
		return files, nil
	}
	var kept []File
	for _, entry := range *list {
		f, ok := uploads[string(entry.ID)]
		if !ok {
			i := slices.IndexFunc(files, func(f File) bool { return f.ID == string(entry.ID) })
			if i < 0 {
				return nil, invalid("attachment %q matches no file", entry.ID)
			}
			f = files[i]
		}
		f.Name, f.Alt = cmp.Or(entry.Name, f.Name), cmp.Or(entry.Alt, f.Alt)
		kept = append(kept, f)
	}
	return kept, nil
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

func (m *mentions) parsed() []string {
	var kinds []string
	_ = json.Unmarshal(m.Parse, &kinds) // Absent is the same as empty.
	return kinds
}

func (m *mentions) check() *apiError {
	if m == nil {
		return nil
	}
	for _, kind := range m.parsed() {
		if kind == "users" && len(m.Users) > 0 || kind == "roles" && len(m.Roles) > 0 {
			return invalid("allowed_mentions both parses and lists %s", kind)
		}
	}
	return cmp.Or(count("allowed_mentions.users", len(m.Users), 0, 100), count("allowed_mentions.roles", len(m.Roles), 0, 100))
}

// A backslash before a mention does not stop the ping.
var mentionPattern = regexp.MustCompile(`<@!?(\d+)>|<@(&\d+)>|@(?:everyone|here)`)

// pinged lists whom a new message notifies. byDefault is what Discord parses
// where there is no allowed_mentions.
func pinged(m Message, p payload, byDefault ...string) []string {
	if p.Flags&silentFlag != 0 || !strings.Contains(m.Content, "@") {
		return nil
	}
	allowed, kinds := valueOr(p.Mentions, mentions{}), byDefault
	if p.Mentions != nil {
		kinds = allowed.parsed()
	}
	var all []string
	for _, match := range mentionPattern.FindAllStringSubmatch(m.Content, -1) {
		who, ok := "everyone", slices.Contains(kinds, "everyone")
		if user := match[1]; user != "" {
			who, ok = user, slices.Contains(kinds, "users") || slices.Contains(allowed.Users, user)
		} else if role := match[2]; role != "" {
			who, ok = role, slices.Contains(kinds, "roles") || slices.Contains(allowed.Roles, role[1:])
		}
		if ok && (m.OnlyFor == "" || m.OnlyFor == who) && !slices.Contains(all, who) {
			all = append(all, who)
		}
	}
	return all
}
