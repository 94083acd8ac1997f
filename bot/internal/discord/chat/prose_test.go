package chat

import "testing"

func TestNarrationKeepsWhatIsClosedAndNothingElse(t *testing.T) {
	for typed, want := range map[string]string{
		"a *b* **c** ***d*** _e_ ||f||":     "a *b* **c** ***d*** _e_ ||f||",
		"||the *real* killer||":             "||the *real* killer||",
		"||open **and *ended":               `\|\|open \*\*and \*ended`,
		"2 * 3 * 4 and snake_case_name":     `2 \* 3 \* 4 and snake\_case\_name`,
		"*a ||b* c||":                       `*a \|\|b* c\|\|`,
		"see https://a.example/b_c_d#e.":    "see <https://a.example/b_c_d#e>.",
		"[safe](https://a.example)":         `\[safe\](<https://a.example>)`,
		"# @everyone <@1> `x` ~~y~~\n> z\\": "\\# \\@everyone \\<\\@1\\> \\`x\\` \\~\\~y\\~\\~ \\> z\\\\",
	} {
		if got := Finish(Emphasise(typed)); got != want {
			t.Errorf("%q comes out as %q, want %q", typed, got, want)
		}
	}
}
