package typed

import "testing"

func TestKeywordsAreReadInEveryLanguage(t *testing.T) {
	for text, want := range map[string]Keyword{
		"Help!": KeywordHelp, "aide": KeywordHelp, "Ajuda?": KeywordHelp,
		"status": KeywordStatus, "État": KeywordStatus, "situacao": KeywordStatus,
		"help me": "", "3": "",
	} {
		if got := KeywordOf(text); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
	if !None("Non") || !None("não") {
		t.Error("a plain no doesn't turn a setting off")
	}
}
