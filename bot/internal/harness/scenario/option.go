package scenario

import "regexp"

// Option adjusts every script of a Run, or a Driver.
type Option func(*options)

type options struct {
	locale    string
	translate func(english string) []string
	only      func(name string) bool
}

// Only has Run play just the scripts whose file names are chosen.
func Only(chosen func(name string) bool) Option {
	return func(o *options) { o.only = chosen }
}

// InLocale plays scripts that were written for English with every user and
// server set to another locale. Assertions about text are skipped, with grep and
// cmp. All else holds: Discord's rules, what must be private, pings and dice.
//
// translate is given a label, or the start of one, as press, choose or submit has
// it. Its translations are tried in order, and then the English.
func InLocale(locale string, translate func(english string) []string) Option {
	return func(o *options) { o.locale, o.translate = locale, translate }
}

func newOptions(list []Option) (o options) {
	for _, set := range list {
		set(&o)
	}
	return o
}

func (o options) translated() bool { return o.translate != nil }

// labels lists what an English label may be shown as.
func (o options) labels(english string) []string {
	if !o.translated() {
		return []string{english}
	}
	return append(append([]string{}, o.translate(english)...), english)
}

var fileAssertion = regexp.MustCompile(`(?m)^[ \t]*(![ \t]+)?(grep|cmp)[ \t].*`)

// skipFileAssertions blanks testscript's own assertions about text, in a translation.
func (o options) skipFileAssertions(script string) string {
	if !o.translated() {
		return script
	}
	return fileAssertion.ReplaceAllString(script, "")
}
