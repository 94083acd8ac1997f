package standin

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestComponentsV2AreHeldToTheirRules(t *testing.T) {
	const (
		words   = `{"type":10,"content":"hello"}`
		picture = `{"type":11,"media":{"url":"attachment://a.png"}}`
		section = `{"type":9,"components":[` + words + `],"accessory":` + picture + `}`
	)
	long := func(text string, n int) string { return `{"type":10,"content":"` + strings.Repeat(text, n) + `"}` }
	upload := map[string]File{"0": {Name: "a.png", Size: 1, Data: []byte{0}}}
	plain, laidOut := Message{ID: "1", Content: "old"}, Message{ID: "1", Layout: []Component{{Type: TextDisplay, Content: "old"}}}
	for name, c := range map[string]struct {
		was     Message
		body    string
		files   map[string]File
		refused string
	}{
		"text beside a picture":  {body: `"flags":32768,"components":[` + section + `]`, files: upload},
		"made from a plain one":  {was: plain, body: `"flags":32768,"content":null,"components":[` + words + `]`},
		"content kept":           {was: plain, body: `"flags":32768,"components":[` + words + `]`, refused: "can't have content"},
		"content given":          {body: `"flags":32768,"content":"x","components":[` + words + `]`, refused: "can't have content"},
		"made plain again":       {was: laidOut, body: `"flags":4,"components":[` + words + `]`, refused: "can't be removed"},
		"no flag":                {body: `"components":[` + words + `]`, refused: "outside a row"},
		"nothing":                {body: `"flags":32768,"components":[]`, refused: "number of components"},
		"41 components":          {body: `"flags":32768,"components":[` + strings.Repeat(words+",", 40) + words + `]`, refused: "number of components"},
		"too much text":          {body: `"flags":32768,"components":[` + long("x", 2001) + "," + long("x", 2000) + `]`, refused: "text of all"},
		"too many bytes":         {body: `"flags":32768,"components":[` + long("語", 3500) + `]`, refused: "bytes of all"},
		"a file that is unshown": {body: `"flags":32768,"components":[` + words + `]`, files: upload, refused: "invisible"},
		"a file that is missing": {body: `"flags":32768,"components":[` + section + `]`, refused: "matches no file"},
		"a thumbnail alone":      {body: `"flags":32768,"components":[` + picture + `]`, files: upload, refused: "out of place"},
		"no accessory":           {body: `"flags":32768,"components":[{"type":9,"components":[` + words + `]}]`, refused: "no accessory"},
	} {
		t.Run(name, func(t *testing.T) {
			var p payload
			if err := json.Unmarshal([]byte(`{"allowed_mentions":{"parse":[]},`+c.body+`}`), &p); err != nil {
				t.Fatal(err)
			}
			s := &Server{config: Config{Forget: true}}
			m, refused := s.revise(c.was, p, c.files)
			switch {
			case refused != nil && (c.refused == "" || !strings.Contains(refused.breach, c.refused)):
				t.Errorf("refused with %q, want %q", refused.breach, c.refused)
			case refused == nil && (c.refused != "" || m.Content != "hello"):
				t.Errorf("taken, reading %q; want it refused with %q", m.Content, c.refused)
			}
		})
	}
}
