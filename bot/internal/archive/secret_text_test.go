package archive

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// secretNotes each say "taxi" in the open and "mole" in secret.
var secretNotes = []string{
	`<p>A taxi.</p><section class="secret"><p>The mole.</p></section>`,
	`<section id="secret-x1" class='note secret'>The mole.</section>A taxi.`,
	`<SECTION CLASS=secret>The mole.</SECTION>A taxi.`,
	`<section class="secret"><section>First,</section> the mole.</section>A taxi.`,
	`A taxi.<section class="secret"><p>Never closed: the mole.`,
	`A taxi.<section title="a > b" class="secret">The mole.</section>`,
	`A taxi.<secret-block><section>The mole.</section></secret-block>`,
	`A <span class="secret">mole's</span> taxi.`,
	`<div data-visibility="gm">The mole.</div>A taxi.`,
	`<p class="gm-only">The mole.</p><img hidden src=x>A taxi.`,
	`<p hidden>The mole.</p><p style="display: none">A mole.</p>A taxi.`,
	`A taxi.<!-- the mole -->`,
	`A taxi. ||The mole.||`,
	"A taxi. %%The\nmole.%%",
	"> [!secret] Hush\n> The mole.\n\nA taxi.",
	"A taxi. Secret: the mole.",
	"A taxi.\n**GM notes:** she is\nthe mole.",
	"A taxi.\n## Secrets\n\nOwes money.\n\nThe mole.",
	"A taxi. [GM only] The mole.",
	"A taxi.\nNotes du MJ : la mole.",
	"A taxi.\nSegredo: a mole.",
}

// filesWithNotes gives a player's character those notes, in each kind of file.
func filesWithNotes(notes string) map[string]string {
	quoted, _ := json.Marshal(notes)
	const items = `"items": [{"name": "Driving", "type": "generalAbility", "system": {"rating": 22}}]`
	return map[string]string{
		"long.json":  fmt.Sprintf(`{"name": "Ines", "type": "pc", "system": {"longNotes": [%s]}, %s}`, quoted, items),
		"rich.json":  fmt.Sprintf(`{"name": "Ines", "type": "pc", "system": {"notes": {"source": %s}}, %s}`, quoted, items),
		"sheet.json": fmt.Sprintf(`{"name": "Ines", "notes": %s}`, quoted),
		"sheet.csv":  "Name,Driving,Notes\nInes,22,\"" + strings.ReplaceAll(notes, `"`, `""`) + `"`,
		"block.txt":  "Ines\nDriving 22\n" + notes,
	}
}

func wantNoSecret(t *testing.T, name, file string) {
	t.Helper()
	got, err := ReadSheets(chat.File{Name: name, Data: []byte(file)}, false)
	if err != nil {
		t.Errorf("%s: %s", file, worded(err))
		return
	}
	lines := summary(got)
	told := slices.ContainsFunc(lines[1:], func(remark string) bool { return strings.Contains(remark, "marks as secret") })
	if all := strings.Join(lines, "\n") + sheetFile(t, got.Cast[0]); strings.Contains(all, "mole") || !strings.Contains(lines[0], "taxi") || !told {
		t.Errorf("%s\nreads as %q", file, lines)
	}
}

func TestWhatAFileMarksAsSecretStaysOffAPlayersSheet(t *testing.T) {
	for _, notes := range secretNotes {
		for name, file := range filesWithNotes(notes) {
			wantNoSecret(t, name, file)
		}
	}
	for _, heading := range []string{"Secret", "GM Notes", "Notes (GM only)", "Hidden", "Private notes", "Notas do Mestre", "Dark secret"} {
		wantNoSecret(t, "a.csv", "Name,Driving,Notes,"+heading+"\nInes,22,A taxi,The mole")
	}
	for _, key := range []string{`"gmNotes": {"source": "The mole"}`, `"hiddenShortNotes": ["The mole"]`, `"longNotes": ["<h2>GM Notes</h2><p>The mole</p>"]`} {
		wantNoSecret(t, "a.json", strings.Replace(filesWithNotes("A taxi")["rich.json"], `"notes"`, key+`, "notes"`, 1))
	}
}

func TestAnNPCsSecretsGoToItsNotesAlone(t *testing.T) {
	got, err := readNamed("a.txt Thug\nHealth 5, ||Vampirism 7||\nSecret: Shooting 9")
	if want := "Thug (NPC), Health 5 > Vampirism 7 · Secret: Shooting 9"; err != nil || summary(got)[0] != want {
		t.Errorf("got %q, %v; want %q", summary(got), err, want)
	}
}

func TestTheWordSecretIsNoMark(t *testing.T) {
	const notes = "Ex secret service, and keeps a secret"
	for name, file := range filesWithNotes(notes) {
		got, err := ReadSheets(chat.File{Name: name, Data: []byte(file)}, false)
		if err != nil || got.Cast[0].Notes != notes {
			t.Errorf("%s reads as %q, %v", name, summary(got), err)
		}
	}
}
