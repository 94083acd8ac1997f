package scenario

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestScripts(t *testing.T) { Run(t, "testdata", startToy) }

func TestEveryCheckCanFail(t *testing.T) {
	for script, want := range map[string]string{
		"as dom /toy do:shout":                                 "no allowed_mentions",
		"as dom /toy do:stall":                                 "left unanswered",
		"dice 3":                                               "never rolled",
		"dice 7; as dom /toy do:roll":                          "die of 6 sides",
		"fault edit 502":                                       "met no request",
		"fault post 502":                                       "not a route",
		"as dom hold /toy do:x":                                "never released",
		"stop; as dom /toy do:x":                               "stopped",
		"as dom press Join":                                    "sees no button",
		"as dom /toy do:card; as dom press -old Close":         "has lost a button",
		"! as dom /toy do:x":                                   "could do that",
		"! as dom pres Join":                                   "not an action",
		"! reply x":                                            "no last action",
		"as dom /toy do:x; reply y":                            "no match",
		"as dom /toy do:x; reply two words":                    "needs single quotes",
		"as dom /toy do:who; private manages":                  "was public",
		"as dom /toy do:who; ! private y":                      "was public",
		"as dom /toy do:card; refused Noted":                   "changed a public message",
		"as dom /toy do:card; as dom press Close; refused .":   "changed a public message",
		"as dom /toy do:card; as dom press Close; ! public Op": "unexpected match",
		"as dom /toy do:card; public -count=2 Open":            "not 2",
		"as dom /toy do:card; settle; said Open":               "no match",
		"as dom /toy do:who; ! sees mia do:who":                "unexpected match",
		"card .":                                               "without a card",
		"dms dom .":                                            "no match",
		"picture .*":                                           "no match",
		"as dom /toy do:roll; pinged":                          "pinged [Dom]",
		"as dom /toy do:roll; ! database $dom":                 "unexpected match",
		"! database x":                                         "jehu.db",
		"logged .":                                             "no match",
		"locale dom french":                                    "not one of Discord's locales",
		"foreign chat":                                         "not GUILD/CHANNEL",
		"group-dm crew; as dom /toy do:x":                      "not offered here",
		"as dom edit-dm 4":                                     "has sent no DM",
		"as dom /toy do:replay; ! picture .*":                  "unexpected match",
		"as dom /toy do:smudge; picture .*":                    "replay.gif",
		"lock":                                                 "not a thread",
		"advance -1h":                                          "nor a later time",
		"as dom /toy do:x; download a.txt":                     "no file",
	} {
		t.Run(script, func(t *testing.T) {
			s, err := open(t.TempDir(), startToy)
			if err != nil {
				t.Fatal(err)
			}
			defer s.close()
			for command := range strings.SplitSeq(script+"; finish", "; ") {
				command, not := strings.CutPrefix(command, "! ")
				words := strings.Fields(command)
				err = s.do(words[0], line{words[1:], not})
				if err != nil {
					break
				}
			}
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

func TestLocalesReachTheBot(t *testing.T) {
	d := NewDriver(t, startToy)
	d.Do("locale", "dom", "fr")
	d.Do("server-locale", "pt-BR")
	d.As("dom", "/toy do:speak")
	d.Do("reply", "^Speaks fr in pt-BR$")
	d.As("mia", "/toy do:speak")
	d.Do("reply", "^Speaks en-US in pt-BR$")
}

func TestAnEnglishScriptPlaysInATranslation(t *testing.T) {
	d := NewDriver(t, startToy, InLocale("fr", func(english string) []string {
		return map[string][]string{"Close": {"Clore", "Fermer"}, "Red": {"La rouge"}}[english]
	}))
	for _, step := range []struct {
		action []string
		want   string
	}{
		{[]string{"/toy do:speak"}, "Speaks fr in fr"},
		{[]string{"/toy do:card"}, "Noted card"},
		{[]string{"choose", "^Which", "Red"}, "Used car[red]"},
		{[]string{"press", "Close"}, "Used close[]"},
		{[]string{"press", "-old", "Close"}, "Used close[]"},
	} {
		if got := d.As("dom", step.action...).Messages[0].Content; got != step.want {
			t.Errorf("%s: got %q, want %q", step.action, got, step.want)
		}
		d.Do("private", "words that are not there")
	}
	d.As("dom", "/toy do:who")
	if d.Try("private", "manages") == nil {
		t.Error("a public reply passed for private")
	}
}

func TestAnIgnoredActionFails(t *testing.T) {
	d := NewDriver(t, startToy)
	d.stage.patience = 10 * time.Millisecond
	if err := d.Try("as", "dom", "/toy do:ignore"); err == nil || !strings.Contains(err.Error(), "waiting for an answer") {
		t.Errorf("got %v", err)
	}
}

func TestABotThatCannotStartFails(t *testing.T) {
	broken := errors.New("broken")
	if _, err := open(t.TempDir(), func(Setup) (Bot, error) { return Bot{}, broken }); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestShownDiffersOnlyForThoseWhoWereShown(t *testing.T) {
	a, b := NewDriver(t, startToy), NewDriver(t, startToy)
	a.As("dom", "/toy do:one")
	b.As("dom", "/toy do:two")
	b.As("dom", "/toy do:three")
	a.As("mia", "/toy do:roll")
	b.As("mia", "/toy do:roll")
	if diff := cmp.Diff(a.Shown("letty"), b.Shown("letty")); diff != "" || len(a.Shown("letty")) != 1 {
		t.Errorf("Letty saw %v, and then %s", a.Shown("letty"), diff)
	}
	if cmp.Equal(a.Shown("dom"), b.Shown("dom")) {
		t.Error("Dom saw no difference")
	}
}

func TestAdaptKeepsLinesAndAddsTheFinalChecks(t *testing.T) {
	got := adapt("stop\nin #table # home\npublic 'in #table, stop'\n")
	if want := stopAlias + "\nin table # home\npublic 'in #table, stop'\nfinish\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestEveryChannelMayBeNamedWithAHash(t *testing.T) {
	for _, command := range []string{"in", "thread", "private-thread", "voice", "post", "foreign", "commands-only"} {
		if got, want := adapt(command+" #pits\n"), command+" pits\nfinish\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASpansSignCoversItsDaysAndHours(t *testing.T) {
	for text, want := range map[string]time.Duration{"1d12h": 36 * time.Hour, "-1d12h": -36 * time.Hour, "-2d": -48 * time.Hour, "-2h": -2 * time.Hour} {
		if got, err := parseSpan(text, time.Time{}); err != nil || got != want {
			t.Errorf("%s is %v, %v; want %v", text, got, err, want)
		}
	}
}
