package picture

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

func TestEveryPictureSpeaksItsLanguage(t *testing.T) {
	specs := samples()
	specs["replay"] = Spec{Replay: shortChase()}
	for _, c := range []struct{ sample, tag, alt string }{
		{"race-features-6", "fr", "Course après le tour 5, sur une Piste de 10, à Difficulté 6. Dom en case 8 (+2, réserve 9 sur 20)."},
		{"race-features-6", "pt-BR", "Big Søren na casa 4, bateu (−1, reserva 2 de 20)."},
		{"race-20", "fr", "en case 12, victoire."},
		{"chase-runners-6", "fr", "Shaw à Écart 3 de ce fuyard (−2, réserve cachée)."},
		{"chase-runners-6", "pt-BR", "Letty está em fuga, escapou"},
		{"chase-20", "pt-BR", "Perseguição após a rodada 3"},
		{"chart-6", "pt-BR", "Gráfico das posições em"},
		{"standings-100", "fr", "Seuls figurent les 20 premiers pilotes sur 100."},
		{"standings-6", "pt-BR", "Classificação da temporada “Winter 2026”."},
		{"replay", "fr", "Un replay animé, qui se termine ainsi. Poursuite après le tour 4"},
	} {
		spec := specs[c.sample]
		english := mustDraw(t, spec)
		spec.Language = c.tag
		file := mustDraw(t, spec)
		if bytes.Equal(file.Data, english.Data) {
			t.Errorf("%s is drawn in English for %s", c.sample, c.tag)
		}
		if !strings.Contains(file.Alt, c.alt) || chat.Length(file.Alt) > chat.MaxAltText {
			t.Errorf("%s in %s: %q lacks %q, or is too long", c.sample, c.tag, file.Alt, c.alt)
		}
		if *sampleDir != "" {
			if err := os.WriteFile(filepath.Join(*sampleDir, c.sample+"."+c.tag+filepath.Ext(file.Name)), file.Data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestALanguageWithNoCatalogueIsEnglish(t *testing.T) {
	want := mustDraw(t, Spec{Race: sixRacers()})
	for _, tag := range []string{"en-GB", "tlh", "?"} {
		if got := mustDraw(t, Spec{Race: sixRacers(), Language: tag}); !bytes.Equal(got.Data, want.Data) || got.Alt != want.Alt {
			t.Errorf("%q is not drawn in English: %s", tag, got.Alt)
		}
	}
	if _, err := Draw(Spec{Language: "fr"}.Encode(), nil); err == nil {
		t.Error("a language alone was drawn")
	}
}
