// Package lang puts phrases into a language. Each language is one folder here,
// and en/README.md describes its files.
package lang

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/jehu/jehu/bot/internal/text/words"
)

//go:embed */catalogue */help */vocabulary.toml
var folders embed.FS

// Language is one catalogue. It is safe for concurrent use.
type Language struct {
	tag     language.Tag
	entries map[words.Key]entry
}

// entry is one sentence, in each of its plural forms.
type entry struct {
	other string
	// plural is nil for most, which have one form.
	plural *forms
}

type forms struct {
	// count is the argument that picks the form, from 1.
	count int
	texts map[plural.Form]string
}

var pluralForms = map[string]plural.Form{
	"zero": plural.Zero, "one": plural.One, "two": plural.Two, "few": plural.Few, "many": plural.Many, "other": plural.Other,
}

// English is the language that every other falls back on.
var English = mustLoad(language.English)

// translation is a language other than English. It is loaded when it is first
// wanted, since most hosts need one at most.
type translation struct {
	tag  language.Tag
	load func() *Language
}

var translations = findTranslations()

func findTranslations() (found []translation) {
	dirs, _ := folders.ReadDir(".") // an embedded root always reads
	for _, dir := range dirs {
		tag := language.MustParse(dir.Name())
		if tag != language.English {
			found = append(found, translation{tag, sync.OnceValue(func() *Language { return mustLoad(tag) })})
		}
	}
	return found
}

// For returns the language for a tag such as "fr" or "pt-BR", or else English.
func For(tag string) *Language {
	wanted, _, _ := strings.Cut(strings.ToLower(tag), "-")
	for _, t := range translations {
		base, _ := t.tag.Base()
		if base.String() == wanted {
			return t.load()
		}
	}
	return English
}

// Translations returns every language but English. It loads each afresh, so
// that a caller who needs them once doesn't keep them all in memory.
func Translations() (all []*Language) {
	for _, t := range translations {
		all = append(all, mustLoad(t.tag))
	}
	return all
}

// HelpPage returns the markdown of a page of /help.
func (l *Language) HelpPage(name string) ([]byte, error) {
	return folders.ReadFile(l.Tag() + "/help/" + name + ".md")
}

// Vocabulary decodes the words that players type in the language with that tag:
// for each section, the phrases that stand for each English meaning.
func Vocabulary(tag string) (sections map[string]map[string][]string, err error) {
	_, err = toml.DecodeFS(folders, tag+"/vocabulary.toml", &sections)
	return sections, err
}

// Tag names the language as Discord does.
func (l *Language) Tag() string { return l.tag.String() }

// mustLoad panics on a broken catalogue, which the tests would have found.
func mustLoad(tag language.Tag) *Language {
	l := &Language{tag: tag, entries: map[words.Key]entry{}}
	files, _ := fs.Glob(folders, tag.String()+"/catalogue/*.toml") // only a bad pattern fails
	for _, file := range files {
		var tree map[string]any
		_, err := toml.DecodeFS(folders, file, &tree)
		if err == nil {
			err = l.add("", tree)
		}
		if err != nil {
			panic(fmt.Errorf("%s: %w", file, err))
		}
	}
	return l
}

func (l *Language) add(prefix string, tree map[string]any) error {
	for name, value := range tree {
		key := words.Key(prefix + strings.Clone(name)) // or it would keep the whole file
		if _, twice := l.entries[key]; twice {
			return fmt.Errorf("%s is there twice", key)
		}
		switch table, _ := value.(map[string]any); {
		case table == nil:
			l.entries[key] = entry{other: fmt.Sprint(value)}
		case table["other"] == nil || table["one"] == nil:
			if err := l.add(string(key)+".", table); err != nil {
				return err
			}
		default:
			count, _ := table["count"].(int64)
			f := &forms{count: max(int(count), 1), texts: map[plural.Form]string{}}
			for name, form := range pluralForms {
				if text, ok := table[name].(string); ok {
					f.texts[form] = strings.Clone(text)
				}
			}
			l.entries[key] = entry{other: f.texts[plural.Other], plural: f}
		}
	}
	return nil
}

// template returns the form of a sentence that suits its arguments.
func (l *Language) template(p words.Phrase) (string, bool) {
	e, found := l.entries[p.Key]
	if !found && l != English {
		return English.template(p)
	}
	if f := e.plural; f != nil && f.count <= len(p.Args) {
		n := countOf(p.Args[f.count-1])
		if text, ok := f.texts[plural.Cardinal.MatchPlural(l.tag, max(n, -n), 0, 0, 0, 0)]; ok {
			return text, true
		}
	}
	return e.other, found
}

// countOf is a number itself, or the length of a list.
func countOf(arg any) int {
	switch arg := arg.(type) {
	case int:
		return arg
	case words.Phrase:
		if arg.Key == words.AndList || arg.Key == words.CommaList || arg.IsZero() {
			return len(arg.Args)
		}
	}
	return 1
}

// Knows reports whether every key of a stored phrase is still in the catalogue.
func (l *Language) Knows(p words.Phrase) bool {
	r := renderer{Language: l}
	r.phrase(p)
	return !p.IsZero() && !r.unknown
}

// Tags lists the languages, English first.
func Tags() []string {
	tags := []string{English.Tag()}
	for _, t := range translations {
		tags = append(tags, t.tag.String())
	}
	return tags
}
