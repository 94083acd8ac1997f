package lang

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Markup renders a phrase for a message. Users' words are escaped, people are
// mentioned, and times show in each reader's zone.
func (l *Language) Markup(p words.Phrase) chat.Markup {
	r := renderer{Language: l}
	r.phrase(p)
	return chat.Markup(r.String())
}

// Plain renders a phrase without markdown, for a label, a file or the log.
// People go by their names, and times are in UTC.
func (l *Language) Plain(p words.Phrase) string {
	r := renderer{Language: l, plain: true}
	r.phrase(p)
	return r.String()
}

// Say is Markup of words.Say.
func (l *Language) Say(key words.Key, args ...any) chat.Markup {
	return l.Markup(words.Say(key, args...))
}

// Label is Plain of words.Say.
func (l *Language) Label(key words.Key, args ...any) string { return l.Plain(words.Say(key, args...)) }

// renderer writes one phrase. A stored phrase may be older than the catalogue,
// so an argument that is missing or of another type is shown as nothing.
type renderer struct {
	*Language
	strings.Builder
	plain   bool
	unknown bool // a key was not in the catalogue
}

// own writes the bot's own words.
func (r *renderer) own(text string) {
	if r.plain {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "**", ""), "`", "")
	}
	r.WriteString(text)
}

func (r *renderer) argument(arg any) {
	switch arg := arg.(type) {
	case string:
		if !r.plain {
			arg = chat.Escape(arg)
		}
		r.WriteString(arg)
	case int:
		r.WriteString(strconv.Itoa(arg))
	case chat.Markup:
		if r.plain {
			arg = chat.Markup(chat.Unescape(arg))
		}
		r.WriteString(string(arg))
	case words.Phrase:
		r.phrase(arg)
	}
}

func nth[T any](p words.Phrase, i int) (value T) {
	if i < len(p.Args) {
		value, _ = p.Args[i].(T)
	}
	return value
}

func (r *renderer) phrase(p words.Phrase) {
	switch p.Key {
	case "":
	case words.TextForm:
		r.argument(nth[string](p, 0))
	case words.ProseForm:
		if text := nth[string](p, 0); r.plain {
			r.WriteString(chat.NameEmoji(text))
		} else {
			r.WriteString(chat.Quote(text))
		}
	case words.LiteralForm:
		r.own(nth[string](p, 0))
	case words.CodeForm:
		r.own("`" + chat.Finish(string(chat.Verbatim(nth[string](p, 0)))) + "`")
	case words.NumberForm, words.SignedForm:
		n := nth[int](p, 0)
		if n > 0 && p.Key == words.SignedForm {
			r.WriteString("+")
		}
		r.WriteString(strings.Replace(strconv.Itoa(n), "-", "−", 1))
	case words.TermForm:
		value := nth[string](p, 1)
		if word, found := r.template(words.Phrase{Key: words.Key("term." + nth[string](p, 0) + "." + value)}); found {
			r.own(word)
		} else {
			r.argument(value)
		}
	case words.PersonForm:
		if user := nth[chat.UserID](p, 1); user != "" && !r.plain {
			r.WriteString(string(chat.Mention(user)))
		} else {
			r.phrase(nth[words.Phrase](p, 0))
		}
	case words.ChannelForm:
		r.WriteString("<#" + nth[string](p, 0) + ">")
	case words.TimeForm:
		if at := nth[int](p, 0); r.plain {
			r.WriteString(time.Unix(int64(at), 0).UTC().Format("2006-01-02 15:04 UTC"))
		} else {
			fmt.Fprintf(r, "<t:%[1]d:R> (<t:%[1]d:f>)", at)
		}
	case words.ExcerptForm:
		text := strings.TrimLeftFunc(r.Plain(nth[words.Phrase](p, 0)), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		r.argument(chat.Cut(strings.TrimSuffix(text, "."), nth[int](p, 1)))
	case words.AndList, words.CommaList, words.DotList, words.SemicolonList, words.SentenceList, words.LineList:
		r.list(p)
	default:
		r.sentence(p)
	}
}

func (r *renderer) list(p words.Phrase) {
	for i, item := range p.Args {
		if between := p.Key; i > 0 {
			if between == words.AndList && i < len(p.Args)-1 {
				between = words.CommaList
			}
			r.sentence(words.Phrase{Key: "between." + between})
		}
		r.argument(item)
	}
}

// sentence writes an entry of the catalogue, with {1} to {9} filled in.
func (r *renderer) sentence(p words.Phrase) {
	text, found := r.template(p)
	if !found {
		r.unknown = true
		text = string(p.Key)
	}
	for {
		at := strings.IndexByte(text, '{')
		if at < 0 || at+2 >= len(text) {
			r.own(text)
			return
		}
		if digit := text[at+1]; digit < '1' || digit > '9' || text[at+2] != '}' {
			r.own(text[:at+1])
			text = text[at+1:]
			continue
		}
		r.own(text[:at])
		r.argument(nth[any](p, int(text[at+1]-'1')))
		text = text[at+3:]
	}
}
