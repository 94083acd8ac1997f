package standin

import (
	"cmp"
	"slices"
	"strings"
)

// layoutFlag marks a message of Components V2, whose text and pictures are all in components.
const layoutFlag = 1 << 15

// The types of Component that only a Layout holds.
const (
	Section     = 9
	TextDisplay = 10
	Thumbnail   = 11
	Gallery     = 12
	FileDisplay = 13
	Separator   = 14
	Container   = 17
)

const (
	mostLayoutParts = 40
	mostLayoutText  = 4000
	// mostLayoutBytes is about where Discord is reported to fail with a 500.
	mostLayoutBytes = 10_000
	uploadScheme    = "attachment://"
)

// Media is the address of a picture or a file.
type Media struct {
	URL string `json:"url"`
}

// parts lists components with all that they hold, in reading order. A gallery's
// items are not components.
func parts(components []Component) (all []Component) {
	for _, c := range components {
		all = append(append(all, c), parts(c.Components)...)
		if c.Accessory != nil {
			all = append(all, *c.Accessory)
		}
	}
	return all
}

// addresses lists the pictures or the file that a component shows.
func (c Component) addresses() (urls []string) {
	for _, item := range append([]Component{c}, c.Items...) {
		if media := cmp.Or(item.Media, item.File); media != nil {
			urls = append(urls, media.URL)
		}
	}
	return urls
}

// Beside reports whether the message shows a file small, beside its text.
func (m Message) Beside(f File) bool {
	return slices.ContainsFunc(parts(m.Layout), func(c Component) bool {
		return c.Type == Thumbnail && c.Media.URL == uploadScheme+f.Name
	})
}

// layOut returns a message of Components V2 as p would leave it. Its Content
// and Rows are read out of the Layout.
func layOut(m Message, p payload) (Message, *apiError) {
	keepsContent := m.Layout == nil && m.Content != "" && !p.Content.null
	switch {
	case p.Flags != 0 && p.Flags&layoutFlag == 0:
		return m, invalid("the flag of Components V2 can't be removed")
	case valueOr(p.Content.value, "") != "" || keepsContent:
		return m, invalid("a message of Components V2 can't have content")
	case len(valueOr(p.Embeds, m.Embeds)) > 0:
		return m, invalid("a message of Components V2 can't have embeds")
	}
	m.Layout, m.Embeds, m.Rows = valueOr(p.Rows, m.Layout), nil, nil
	var texts []string
	for _, c := range parts(m.Layout) {
		switch {
		case c.Type == TextDisplay:
			texts = append(texts, strings.TrimSpace(c.Content))
		case c.Type == ActionRow:
			m.Rows = append(m.Rows, c)
		case c.Accessory != nil && c.Accessory.Type == Button:
			m.Rows = append(m.Rows, Component{Type: ActionRow, Components: []Component{*c.Accessory}})
		}
	}
	m.Content = strings.Join(texts, "\n")
	return m, nil
}

func checkLayout(m Message) *apiError {
	all := parts(m.Layout)
	var words string
	var addresses []string
	for _, c := range all {
		words += c.Content
		addresses = append(addresses, c.addresses()...)
	}
	isShown := func(f File) *apiError {
		if !slices.Contains(addresses, uploadScheme+f.Name) {
			return invalid("no component shows %s, so it is invisible", f.Name)
		}
		return checkFile(f)
	}
	isUploaded := func(url string) *apiError {
		name, uploaded := strings.CutPrefix(url, uploadScheme)
		if uploaded && !slices.ContainsFunc(m.Files, func(f File) bool { return f.Name == name }) {
			return invalid("%s matches no file", url)
		}
		return text("a media url", url, 1, 2048)
	}
	return cmp.Or(
		count("the number of components", len(all), 1, mostLayoutParts),
		count("the text of all components", length(words), 0, mostLayoutText),
		count("the bytes of all components' text", len(words), 0, mostLayoutBytes),
		checkParts(m.Layout, ActionRow, Section, TextDisplay, Gallery, FileDisplay, Separator, Container),
		unique("custom_id", all, func(c Component) string { return c.CustomID }),
		count("the number of files", len(m.Files), 0, 10),
		each(m.Files, isShown),
		each(addresses, isUploaded),
	)
}

// checkParts checks components in a place that takes the given types.
func checkParts(components []Component, types ...int) *apiError {
	return each(components, func(c Component) *apiError {
		if !slices.Contains(types, c.Type) {
			return invalid("a component of type %d is out of place", c.Type)
		}
		return checkPart(c)
	})
}

func checkPart(c Component) *apiError {
	switch c.Type {
	case ActionRow:
		return cmp.Or(checkRow(c), each(c.Components, checkControl))
	case Button:
		return checkControl(c)
	case TextDisplay:
		return text("a text display", c.Content, 1, mostLayoutText)
	case Section:
		if c.Accessory == nil {
			return invalid("a section has no accessory")
		}
		return cmp.Or(
			count("the texts of a section", len(c.Components), 1, 3),
			checkParts(c.Components, TextDisplay),
			checkParts([]Component{*c.Accessory}, Button, Thumbnail),
		)
	case Thumbnail:
		return checkMedia(c)
	case Gallery:
		return cmp.Or(count("the items of a gallery", len(c.Items), 1, 10), each(c.Items, checkMedia))
	case FileDisplay:
		if c.File == nil || !strings.HasPrefix(c.File.URL, uploadScheme) {
			return invalid("a file component names no upload")
		}
	case Container:
		return cmp.Or(
			count("the parts of a container", len(c.Components), 1, mostLayoutParts),
			checkParts(c.Components, ActionRow, Section, TextDisplay, Gallery, FileDisplay, Separator),
		)
	}
	return nil
}

func checkMedia(c Component) *apiError {
	if c.Media == nil {
		return invalid("a picture has no media")
	}
	return text("alt text", c.Description, 0, 1024)
}
