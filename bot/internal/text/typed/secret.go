package typed

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// span is a part of a text, by its offsets in bytes.
type span struct{ start, end int }

var (
	// secretMarks are Discord's spoiler and Obsidian's comment. Bars with only
	// blanks or more bars between them are a table's empty cells.
	secretMarks = pattern(`\|\| *[^|\s][^|]*\|\||(?s:%%.+?%%)`)
	// secretCallout is a Markdown quote that begins with a kind, such as "> [!secret]".
	secretCallout = pattern(`(?im)^ *> *\[!(?:secret|gm|spoiler|hidden|private)\b[^\]\n]*\].*(?:\n *>.*)*`)
	// labelOrHeading is the words before a colon or a dash, in brackets, or alone on a line.
	labelOrHeading = pattern(`(?m)(\pL[\pL\pM'’ -]*?)[*_ \x{a0}]*(?:[:：\])—]| [-–] |$)`)
	invisibleStyle = pattern(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
)

// CutSecrets takes out of a text all that it marks as not for everyone, and returns
// those passages apart. A mark is an HTML element such as Foundry's
// <section class="secret">, a comment, a spoiler, or a label such as "GM notes:".
// Where a passage's end is in doubt, more is cut rather than less.
func CutSecrets(text string) (open string, secrets []string) {
	for _, find := range secretFinders {
		var kept strings.Builder
		from := 0
		for _, s := range find(text) {
			kept.WriteString(text[from:s.start] + " ")
			from = s.end
			if secret := strings.Trim(HTMLText(text[s.start:s.end]), "|% \n"); secret != "" {
				secrets = append(secrets, secret)
			}
		}
		text = kept.String() + text[from:]
	}
	return text, secrets
}

// secretFinders each return passages in order, without overlap.
var secretFinders = []func(text string) []span{secretElements, secretMarkdown, secretsByLabel}

// secretElements finds HTML's comments and secret elements. One that is never closed runs to the end.
func secretElements(text string) (found []span) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	// inside names the secret element that is open, and depth counts those of that name within it.
	inside, depth := "", 0
	for offset := 0; tokens.Next() != html.ErrorToken; {
		tokens.NextIsNotRawText()
		start := offset
		offset += len(tokens.Raw())
		token := tokens.Token()
		opens := token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken
		switch {
		case depth == 0 && strings.HasPrefix(text[start:], "<!--"):
			found = append(found, span{start, offset})
		case depth == 0 && opens && isSecretElement(token):
			inside, depth = token.Data, 1
			found = append(found, span{start, len(text)})
		case depth > 0 && opens && token.Data == inside:
			depth++
		case depth > 0 && token.Type == html.EndTagToken && token.Data == inside:
			depth--
			if depth == 0 {
				found[len(found)-1].end = offset
			}
		}
	}
	return found
}

func isSecretElement(tag html.Token) bool {
	if among(tag.Data, "img br hr input") { // they have no content, and no end tag
		return false
	}
	return namesSecret(tag.Data) || slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool {
		switch a.Key {
		case "class", "id", "data-visibility":
			return namesSecret(a.Val)
		case "style":
			return invisibleStyle().MatchString(a.Val)
		}
		return namesSecret(a.Key) && a.Key != "aria-hidden"
	})
}

// namesSecret reports whether a name in HTML, such as "secret-block" or "gm-only", has a word for a secret.
func namesSecret(name string) bool {
	return slices.ContainsFunc(nameWords(name), func(word string) bool {
		return among(word, "secret secrets gm gmonly gmnote gmnotes owner hidden private spoiler")
	})
}

func secretMarkdown(text string) (found []span) {
	matches := append(secretMarks().FindAllStringIndex(text, -1), secretCallout().FindAllStringIndex(text, -1)...)
	slices.SortFunc(matches, func(a, b []int) int { return a[0] - b[0] })
	for _, at := range matches {
		if last := len(found) - 1; last >= 0 && at[0] < found[last].end {
			found[last].end = max(found[last].end, at[1])
		} else {
			found = append(found, span{at[0], at[1]})
		}
	}
	return found
}

// secretsByLabel finds what follows a label such as "Secret:", up to the next part
// of a sheet. A blank line ends it too, unless the label is a heading on a line of its own.
func secretsByLabel(text string) (found []span) {
	inside, underHeading := false, false
	rank := 0 // of the secret's own Markdown heading
	offset := 0
	for line := range strings.Lines(text) {
		start := offset
		offset += len(line)
		blank := strings.TrimSpace(line) == ""
		hashes := len(line) - len(strings.TrimLeft(line, "#"))
		if inside && (beginsSheetPart(line) || hashes > 0 && hashes <= rank || blank && !underHeading) {
			inside = false
		}
		if inside {
			found[len(found)-1].end = start + len(strings.TrimSuffix(line, "\n"))
		} else if label, ok := secretLabel(line); ok {
			inside, underHeading = true, !letterRun().MatchString(line[label.end:])
			rank = hashes
			found = append(found, span{start + label.start, start + len(strings.TrimSuffix(line, "\n"))})
		}
	}
	return found
}

// secretLabel finds the first label of a line that marks a secret.
func secretLabel(line string) (label span, found bool) {
	for _, at := range labelOrHeading().FindAllStringSubmatchIndex(line, -1) {
		before, end := cutEnding(line[at[2]:at[3]], func(words string) bool { return LabelOf(words) == labelSecret })
		start := at[3] - len(end)
		// "Secret" is an ordinary word in "keeps a secret", but not before a colon.
		hasColon := strings.HasSuffix(line[:at[1]], ":")
		bracketed := strings.HasSuffix(line[:start], "[") || strings.HasSuffix(line[:start], "(")
		first := before == "" && !letterRun().MatchString(line[max(start-2*MaxName, 0):start])
		if end != "" && (hasColon || bracketed || first) {
			return span{len(strings.TrimRight(line[:start], "[(*_# ")), at[1]}, true
		}
	}
	return span{}, false
}

// beginsSheetPart reports whether a line begins with an open label, or is a heading that has one.
func beginsSheetPart(line string) bool {
	head, _, _ := strings.Cut(line, ":")
	label := LabelOf(head)
	return label != "" && label != labelSecret
}

// maskSecrets hides a text's secrets under dots, so that all else keeps its offset.
func maskSecrets(text string) string {
	for _, find := range secretFinders {
		masked := []byte(text)
		for _, s := range find(text) {
			copy(masked[s.start:s.end], strings.Repeat(".", s.end-s.start))
		}
		text = string(masked)
	}
	return text
}
