package page

import (
	"errors"
	"net/http"

	"github.com/jehu/jehu/bot/internal/harness/standin"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// language is one that a person can choose, with the page's own words in it.
type language struct {
	Tag  string `json:"tag"`
	Name string `json:"name"`
	// Locales are Discord's, which key the commands' descriptions.
	Locales []string `json:"locales"`
	// Words is the catalogue's section "page".
	Words map[string]string `json:"words"`
}

func languages() (all []language) {
	for _, tag := range lang.Tags() {
		l := lang.For(tag)
		all = append(all, language{Tag: tag, Name: l.Name(), Locales: l.Locales(), Words: l.Section("page")})
	}
	return all
}

// speak sets a person's app to a language, so that the bot answers them in it.
func (room *Room) speak(user *standin.User, l *lang.Language) {
	locale := l.Tag()
	if len(l.Locales()) > 0 {
		locale = l.Locales()[0]
	}
	room.mu.Lock()
	defer room.mu.Unlock()
	if room.locales == nil {
		room.locales = map[string]string{}
	}
	if room.locales[user.ID] != locale { // Setting it wakes every view.
		room.locales[user.ID] = locale
		user.SetLocale(locale)
	}
}

// refusal is one of the page's own, which it can word in any language.
type refusal struct{ says words.Phrase }

func refuse(key words.Key, args ...any) error { return refusal{words.Say(key, args...)} }

func (r refusal) Error() string { return lang.English.Plain(r.says) }

// fail answers with why an input was not done. The stand-in's reasons are in English only.
func (d input) fail(w http.ResponseWriter, err error, status int) {
	reason := err.Error()
	if own, ok := errors.AsType[refusal](err); ok {
		reason = lang.For(d.Language).Plain(own.says)
	}
	http.Error(w, reason, status)
}
