package typed

// Keyword is what a word stands for when it is typed alone.
type Keyword string

// The keywords, as the vocabulary files name them.
const (
	KeywordHelp   Keyword = "help"
	KeywordStatus Keyword = "status"
	KeywordGM     Keyword = "gm"
	// KeywordEveryone is also read as an item of a list.
	KeywordEveryone Keyword = "everyone"
	keywordNone     Keyword = "none"
)

// KeywordOf returns what a whole text stands for in any language, or "" if it is no keyword.
func KeywordOf(text string) Keyword { return Keyword(vocabulary()["keyword"][Fold(text)]) }
