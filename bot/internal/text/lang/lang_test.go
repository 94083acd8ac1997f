package lang

import (
	"bytes"
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

func TestArgumentsRenderForAMessageAndPlainly(t *testing.T) {
	dom := words.Person{ID: "7", Name: words.Text("Dom")}
	for _, c := range []struct {
		arg           any
		marked, plain string
	}{
		{"a*b", `a\*b`, "a*b"},
		{[]string{"a", "b", "c"}, "a, b and c", "a, b and c"},
		{[]chat.UserID{"1", "2"}, "<@1> and <@2>", " and "},
		{dom, "<@7>", "Dom"},
		{chat.ChannelID("9"), "<#9>", "<#9>"},
		{time.Unix(60, 0), "<t:60:R> (<t:60:f>)", "1970-01-01 00:01 UTC"},
		{90 * time.Second, "1 minute 30 seconds", "1 minute 30 seconds"},
		{words.Signed(-2), "−2", "−2"},
		{words.Signed(2), "+2", "+2"},
		{12000, "12000", "12000"},
		{fury.Driving, "Driving", "Driving"},
		{words.Term("ability", "*Aberrance*"), `\*Aberrance\*`, "*Aberrance*"},
		{words.Say("count.doubles", 1), "1 double", "1 double"},
		{words.Say("count.doubles", 0), "0 doubles", "0 doubles"},
		{words.Say("verdict.wins", []string{"a", "b"}), "## 🏆 a and b win!", "## 🏆 a and b win!"},
		{words.Say("line.bold", "{1}"), "**{1}**", "{1}"},
		{words.Sentences(words.Phrase{}, words.Text("a"), words.Phrase{}), "a", "a"},
	} {
		p := words.Say("line.plain", c.arg)
		if marked, plain := chat.Finish(string(English.Markup(p))), English.Plain(p); marked != c.marked || plain != c.plain {
			t.Errorf("%v renders as %q and %q, want %q and %q", c.arg, marked, plain, c.marked, c.plain)
		}
	}
}

func TestAStoredPhraseKeepsItsWordsAndNoUsersID(t *testing.T) {
	p := words.Say("gm.adds", "Mia", words.Person{ID: "123456", Name: words.Text("Dom")})
	stored, err := json.Marshal(p)
	var read words.Phrase
	if err := errors.Join(err, json.Unmarshal(stored, &read)); err != nil || bytes.Contains(stored, []byte("123456")) {
		t.Fatalf("stored as %s: %v", stored, err)
	}
	if got, want := English.Plain(read), "🎩 Mia makes Dom a GM of this table."; got != want || !English.Knows(read) {
		t.Errorf("it reads back as %q, want %q", got, want)
	}
	if English.Knows(words.Say("line.plain", words.Say("long.gone"))) {
		t.Error("a key that has left the catalogue is taken as known")
	}
}
