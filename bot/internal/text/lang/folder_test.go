package lang

import (
	"slices"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/standin"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Discord refuses every command if one description is for a locale that it lacks.
func TestEachFolderHasANameAndLocalesOfItsOwn(t *testing.T) {
	for _, f := range folders {
		if name := English.Plain(words.Term("language", f.dir)); f.Name == "" || name != f.Name || len(f.Locales) == 0 {
			t.Errorf("%s is called %q, and serves %v", f.dir, name, f.Locales)
		}
		for _, locale := range f.Locales {
			if !slices.Contains(standin.Locales, locale) || For(locale).Tag() != f.dir {
				t.Errorf("%s serves %s, which is not Discord's or is another folder's", f.dir, locale)
			}
		}
	}
}

func TestALocaleGetsItsOwnFolderBeforeAnotherRegions(t *testing.T) {
	among := []folder{{dir: "en"}, {dir: "es", Locales: []string{"es-ES", "es-419"}}, {dir: "zh-CN"}, {dir: "zh-Hant", Locales: []string{"zh-TW"}}}
	for tag, want := range map[string]string{"es-419": "es", "zh-TW": "zh-Hant", "zh-Hant": "zh-Hant", "zh-CN": "zh-CN", "ZH": "zh-CN", "ko": "en", "": "en"} {
		if got := among[closest(among, tag)].dir; got != want {
			t.Errorf("%q gets %s, want %s", tag, got, want)
		}
	}
}

func TestALanguageMayHaveOnlyOnePluralForm(t *testing.T) {
	l := &Language{entries: map[words.Key]entry{}}
	err := l.add("", map[string]any{"laps": map[string]any{"count": int64(2), "other": "{1}: {2} laps"}})
	if got := l.Label("laps", "Dom", 1); err != nil || got != "Dom: 1 laps" {
		t.Errorf("it says %q: %v", got, err)
	}
}
