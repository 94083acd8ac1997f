package lang

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/language"
)

//go:embed */language.toml */catalogue */help */vocabulary.toml
var files embed.FS

const englishFolder = "en"

// folder is a language's folder, and what its language.toml says.
type folder struct {
	dir string
	tag language.Tag
	// Name is what the language calls itself, and Locales are Discord's that it serves.
	Name    string
	Locales []string
}

// folders has every language, English first.
var folders = mustFindFolders()

// mustFindFolders panics on a broken folder, which any test would have found.
func mustFindFolders() (found []folder) {
	dirs, _ := files.ReadDir(".") // an embedded root always reads
	for _, dir := range dirs {
		f := folder{dir: dir.Name(), tag: language.MustParse(dir.Name())}
		if _, err := toml.DecodeFS(files, f.dir+"/language.toml", &f); err != nil {
			panic(fmt.Errorf("%s: %w", f.dir, err))
		}
		if f.dir == englishFolder {
			found = slices.Insert(found, 0, f)
		} else {
			found = append(found, f)
		}
	}
	return found
}

// English is the language that every other falls back on.
var English = mustLoad(folders[0])

// loaders gives each folder's language. One is loaded when it is first wanted,
// since most hosts need few.
var loaders = func() []func() *Language {
	all := []func() *Language{func() *Language { return English }}
	for _, f := range folders[1:] {
		all = append(all, sync.OnceValue(func() *Language { return mustLoad(f) }))
	}
	return all
}()

// For returns the language for a folder's tag or one of Discord's locales, or else English.
func For(tag string) *Language { return loaders[closest(folders, tag)]() }

// closest returns the index of the folder that serves a tag, or else of the first
// for the same language in another region, or else 0.
func closest(among []folder, tag string) int {
	if at := slices.IndexFunc(among, func(f folder) bool { return f.dir == tag || slices.Contains(f.Locales, tag) }); at >= 0 {
		return at
	}
	return max(0, slices.IndexFunc(among, func(f folder) bool { return withoutRegion(f.dir) == withoutRegion(tag) }))
}

func withoutRegion(tag string) string {
	base, _, _ := strings.Cut(strings.ToLower(tag), "-")
	return base
}

// Tags names the languages' folders, English first.
func Tags() (tags []string) {
	for _, f := range folders {
		tags = append(tags, f.dir)
	}
	return tags
}

// Translations returns every language but English. It loads each afresh, so
// that a caller who needs them once doesn't keep them all in memory.
func Translations() (all []*Language) {
	for _, f := range folders[1:] {
		all = append(all, mustLoad(f))
	}
	return all
}

// Tag names the language's folder. It is what a table's setting stores.
func (l *Language) Tag() string { return l.folder.dir }

// Name is what the language calls itself.
func (l *Language) Name() string { return l.folder.Name }

// Section returns a section's sentences as they are written, by the rest of their keys,
// for a reader that fills in {1} and {2} itself. Of plural forms it gives "other".
func (l *Language) Section(name string) map[string]string {
	sentences := map[string]string{}
	for key, e := range l.entries {
		if rest, within := strings.CutPrefix(string(key), name+"."); within {
			sentences[rest] = e.other
		}
	}
	return sentences
}

// Locales lists those of Discord's locales that the language serves.
func (l *Language) Locales() []string { return l.folder.Locales }

// HelpPage returns the markdown of a page of /help.
func (l *Language) HelpPage(name string) ([]byte, error) {
	return files.ReadFile(l.Tag() + "/help/" + name + ".md")
}

// Vocabulary decodes the words that players type in the language with that tag:
// for each section, the phrases that stand for each English meaning.
func Vocabulary(tag string) (sections map[string]map[string][]string, err error) {
	_, err = toml.DecodeFS(files, tag+"/vocabulary.toml", &sections)
	return sections, err
}
