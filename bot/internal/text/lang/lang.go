// Package lang puts phrases into a language. Each language is one folder here,
// and en/README.md describes its files.
package lang

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"

	"github.com/jehu/jehu/bot/internal/text/words"
)

// Language is one catalogue. It is safe for concurrent use.
type Language struct {
	folder  folder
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

// mustLoad panics on a broken catalogue, which the tests would have found.
func mustLoad(own folder) *Language {
	l := &Language{folder: own, entries: map[words.Key]entry{}}
	// A language goes by its own name in every other.
	for _, f := range folders {
		l.entries[words.Key("term.language."+f.dir)] = entry{other: f.Name}
	}
	paths, _ := fs.Glob(files, own.dir+"/catalogue/*.toml") // only a bad pattern fails
	for _, file := range paths {
		var tree map[string]any
		_, err := toml.DecodeFS(files, file, &tree)
		if err == nil {
			err = l.add("", tree)
		}
		if err != nil {
			panic(fmt.Errorf("%s: %w", file, err))
		}
	}
	return l
}

// add enters a section of a catalogue file, whose keys begin with the prefix.
func (l *Language) add(prefix string, tree map[string]any) error {
	for name, value := range tree {
		key := words.Key(prefix + strings.Clone(name)) // or it would keep the whole file
		if _, twice := l.entries[key]; twice {
			return fmt.Errorf("%s is there twice", key)
		}
		switch table, _ := value.(map[string]any); {
		case table == nil:
			l.entries[key] = entry{other: fmt.Sprint(value)}
		case !isPlural(table):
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

// isPlural tells a sentence's plural forms from a section, which may have a key called "other" too.
func isPlural(table map[string]any) bool {
	for name := range table {
		if _, form := pluralForms[name]; !form && name != "count" {
			return false
		}
	}
	return table["other"] != nil
}

// template returns the form of a sentence that suits its arguments.
func (l *Language) template(p words.Phrase) (string, bool) {
	e, found := l.entries[p.Key]
	if !found && l != English {
		return English.template(p)
	}
	if f := e.plural; f != nil && f.count <= len(p.Args) {
		n := countOf(p.Args[f.count-1])
		if text, ok := f.texts[plural.Cardinal.MatchPlural(l.folder.tag, max(n, -n), 0, 0, 0, 0)]; ok {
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
