package typed

import (
	"strings"

	"golang.org/x/net/html"
)

const blockElements = "p div section blockquote li dt dd td th summary h1 h2 h3 h4 h5 h6"

// HTMLText returns the words of some HTML, with a line end for each paragraph, item or cell.
func HTMLText(source string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(strings.NewReplacer("<!--", " ", "-->", " ").Replace(source)))
	for tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			text.WriteString(token.Data)
		case token.Type == html.StartTagToken && among(token.Data, "script style"):
			tokens.Next() // their content is no prose
		case token.Type == html.EndTagToken && among(token.Data, blockElements), token.Data == "br", token.Data == "hr":
			text.WriteString("\n")
		case among(token.Data, blockElements):
			text.WriteString(" ")
		}
	}
	return text.String()
}
