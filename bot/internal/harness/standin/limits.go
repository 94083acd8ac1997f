package standin

import (
	"cmp"
	"net/http"
	"strings"
	"unicode/utf16"
)

const maxFileBytes = 10 << 20

// length counts UTF-16 units, the strictest reading of Discord's "characters".
func length(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

func count(what string, n, least, most int) *apiError {
	if n < least || n > most {
		return invalid("%s is %d, outside %d to %d", what, n, least, most)
	}
	return nil
}

func text(what, s string, least, most int) *apiError {
	if n := length(s); n > most || least > 0 && length(strings.TrimSpace(s)) < least {
		return invalid("%s has length %d, outside %d to %d: %.40q", what, n, least, most, s)
	}
	return nil
}

// each returns the first item's refusal.
func each[T any](items []T, check func(T) *apiError) *apiError {
	for _, item := range items {
		if refused := check(item); refused != nil {
			return refused
		}
	}
	return nil
}

func unique[T any](what string, items []T, key func(T) string) *apiError {
	seen := make(map[string]bool, len(items))
	return each(items, func(item T) *apiError {
		k := key(item)
		if seen[k] && k != "" {
			return invalid("%s %q is repeated", what, k)
		}
		seen[k] = true
		return nil
	})
}

func checkMessage(m Message, flags int) *apiError {
	const suppressEmbeds = 4
	if flags&^(ephemeralFlag|silentFlag|suppressEmbeds|layoutFlag) != 0 {
		return invalid("flags %d are not supported", flags)
	}
	if m.Layout != nil {
		return checkLayout(m)
	}
	if m.Content == "" && len(m.Embeds)+len(m.Rows)+len(m.Files) == 0 {
		return refuse(http.StatusBadRequest, 50006, "Cannot send an empty message").blame("the message is empty")
	}
	return cmp.Or(
		text("content", m.Content, 0, 2000),
		checkEmbeds(m.Embeds),
		checkRows(m.Rows),
		count("the number of files", len(m.Files), 0, 10),
		each(m.Files, checkFile),
	)
}

func checkFile(f File) *apiError {
	if f.Size > maxFileBytes {
		return refuse(http.StatusRequestEntityTooLarge, 40005, "Request entity too large").blame("%s is over 10 MiB", f.Name)
	}
	return cmp.Or(text("a file's name", f.Name, 1, 1024), count("a file's size", f.Size, 1, maxFileBytes), text("alt text", f.Alt, 0, 1024))
}

func checkEmbeds(embeds []Embed) *apiError {
	total := 0
	part := func(what, s string, least, most int) *apiError {
		s = strings.TrimSpace(s)
		total += length(s)
		return text(what, s, least, most)
	}
	refused := each(embeds, func(e Embed) *apiError {
		for _, f := range e.Fields {
			if refused := cmp.Or(part("a field's name", f.Name, 1, 256), part("a field's value", f.Value, 1, 1024)); refused != nil {
				return refused
			}
		}
		return cmp.Or(
			count("the number of fields", len(e.Fields), 0, 25),
			part("an embed's title", e.Title, 0, 256),
			part("an embed's description", e.Description, 0, 4096),
			part("an embed's footer", e.Footer.Text, 0, 2048),
			part("an embed's author", e.Author.Name, 0, 256),
		)
	})
	return cmp.Or(refused, count("the number of embeds", len(embeds), 0, 10), count("the text of all embeds", total, 0, 6000))
}

func checkRows(rows []Component) *apiError {
	all := controls(rows)
	return cmp.Or(
		count("the number of rows", len(rows), 0, 5),
		each(rows, checkRow),
		each(all, checkControl),
		unique("custom_id", all, func(c Component) string { return c.CustomID }),
	)
}

func checkRow(row Component) *apiError {
	if row.Type != ActionRow {
		return invalid("a component of type %d is outside a row", row.Type)
	}
	most := 5
	for _, c := range row.Components {
		if c.Type != Button {
			most = 1
		}
	}
	return count("the width of a row", len(row.Components), 1, most)
}

func checkControl(c Component) *apiError {
	const linkStyle = 5
	switch {
	case c.Type == Button && c.Style == linkStyle:
		return cmp.Or(text("a button's label", c.Label, 1, 80), text("a link's url", c.URL, 1, 512), text("a link's custom_id", c.CustomID, 0, 0))
	case c.Type == Button:
		return cmp.Or(
			count("a button's style", c.Style, 1, 4),
			text("a button's label", c.Label, 1, 80),
			text("custom_id", c.CustomID, 1, 100),
			text("a button's url", c.URL, 0, 0),
		)
	case c.Type == Menu:
		return checkMenu(c)
	}
	return invalid("a message holds a component of type %d", c.Type)
}

func checkMenu(c Component) *apiError {
	most, chosen := valueOr(c.MaxValues, 1), 0
	refused := each(c.Options, func(o MenuOption) *apiError {
		if o.Default {
			chosen++
		}
		return cmp.Or(text("an option's label", o.Label, 1, 100), text("an option's value", o.Value, 1, 100), text("an option's description", o.Description, 0, 100))
	})
	return cmp.Or(
		refused,
		text("custom_id", c.CustomID, 1, 100),
		text("a menu's placeholder", c.Placeholder, 0, 150),
		count("the number of a menu's options", len(c.Options), 1, 25),
		count("max_values", most, 1, len(c.Options)),
		count("min_values", valueOr(c.MinValues, 1), 0, most),
		count("the number of default options", chosen, 0, most),
		unique("an option's value", c.Options, func(o MenuOption) string { return o.Value }),
	)
}

// checkChoices checks the suggestions or fixed choices of an option of a type.
func checkChoices(choices []Choice, optionType int) *apiError {
	return cmp.Or(count("the number of choices", len(choices), 0, 25), each(choices, func(c Choice) *apiError {
		s, isString := c.Value.(string)
		if _, isNumber := c.Value.(float64); isString != (optionType == StringOption) || isString == isNumber {
			return invalid("the value of choice %q is not of its option's type", c.Name)
		}
		return cmp.Or(text("a choice's name", c.Name, 1, 100), text("a choice's value", s, 0, 100))
	}))
}
