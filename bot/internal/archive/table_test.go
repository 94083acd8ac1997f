package archive

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	diff "github.com/google/go-cmp/cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/fury"
)

func TestAnExportHoldsNoOrderAndReadsBackWhole(t *testing.T) {
	p := playedEvening(t)
	files := p.export()
	for _, f := range files {
		if bytes.Contains(f.Data, []byte("sealed secret")) || !bytes.Contains(f.Data, []byte("cut hand")) {
			t.Errorf("%s holds the sealed order, or lacks the sheet", f.Name)
		}
	}
	got, err := ReadTable(files[0].Data)
	if err != nil {
		t.Fatal(err)
	}
	game := p.table.Game
	game.Locals = game.Locals.Stored()
	if d := diff.Diff(table.Saved{Game: game, Setup: p.table.Setup, Paused: true, LacksNotes: true}, *got.Table, wholeSheets); d != "" {
		t.Errorf("(-played +read):\n%s", d)
	}
	if !slices.EqualFunc(got.Log, p.log, func(e Entry, stored []byte) bool { return bytes.Equal(e.Body, stored) }) || got.Gap() != (table.Gap{}) {
		t.Errorf("read %d entries of %d, or changed one; gap %v", len(got.Log), len(p.log), got.Gap())
	}
}

func TestATableFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := playedEvening(t).export()[0].Data
	want, err := ReadTable(clean)
	if err != nil {
		t.Fatal(err)
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(string(clean))) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, data := range map[string][]byte{
		"BOM":        append([]byte("\xef\xbb\xbf"), clean...),
		"CRLF":       bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")),
		"UTF-16":     wide,
		"upper keys": regexp.MustCompile(`"\w+":`).ReplaceAllFunc(clean, bytes.ToUpper),
	} {
		got, err := ReadTable(data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if d := diff.Diff(want.Table, got.Table, wholeSheets); d != "" {
			t.Errorf("%s (-clean +got):\n%s", name, d)
		}
		if _, err := verified(data); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOnlyTheDocumentedKeysAreNeeded(t *testing.T) {
	got, err := ReadTable([]byte(`{"format": 1, "log": [], "characters": [{"name": "Dom", "owner": "123", "npc": false,
		"abilities": {"Driving": {"rating": 20, "pool": 17}}, "vehicle": {"name": "car", "speed": 2, "maneuver": 2},
		"conditions": ["Shaken"], "injuries": [{"severity": "light", "description": "cut hand"}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if c := got.Table.Locals[0]; c.Owner != "123" || c.Pool(fury.Driving) != 17 || c.Grit != 3 || len(c.Injuries) != 1 {
		t.Errorf("read %+v", c)
	}
}

func TestABrokenTableFileIsRefusedWithThePlace(t *testing.T) {
	clean := playedEvening(t).export()[0].Data
	set := func(key string, value any, path ...any) []byte {
		return edited(t, clean, func(file map[string]any) { dig(file, path...)[key] = value })
	}
	for want, data := range map[string][]byte{
		"empty":                      nil,
		"line 2, column":             []byte("{\n\"format\" 1}"),
		"not the `.md`":              []byte("# Table"),
		"newer version":              set("format", 2),
		"/character import":          []byte(`{"format": 1, "name": "Dom"}`),
		"character 2 › `name`":       set("name", strings.Repeat("x", 33), "characters", 1),
		"character 2 › `owner`":      set("owner", "@everyone", "characters", 1),
		"already has a character":    set("name", "dom", "characters", 0),
		"scene.round should hold":    set("round", "two", "scene"),
		"`scene` › Seat 1":           set("character", 999, "scene", "seats", 0),
		"`scene` › seat 2 › A role":  set("role", "pilot", "scene", "seats", 1),
		"`scene` › The Track":        set("length", 0, "scene"),
		"doesn't add up":             set("left", 30, "scene", "pools", 0),
		"`trackers` › The successes": set("goal", -1, "trackers", 0),
		"`quiet.from`":               set("from", 5000, "quiet"),
		"`log`, item 3 › Its `seq`":  set("seq", 1, "log", 2),
		"`log`, item 2 › Every":      set("type", "", "log", 1),
	} {
		if _, err := ReadTable(data); refusal.As(err) == nil || !strings.Contains(worded(err), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

func TestALongLogContinuesInFurtherFiles(t *testing.T) {
	p := newPlayed(t)
	p.check()
	for range 9 << 8 {
		p.act(mia, func(a *table.Action) error {
			a.Log.NoteSilently(journal.TypeTable, "line.plain", strings.Repeat("x", 1<<12))
			return nil
		})
	}
	p.check()
	parts := map[string][]byte{}
	for _, f := range p.export() {
		parts[f.Name] = f.Data
		if len(f.Data) > MaxFile {
			t.Errorf("%s has %d bytes", f.Name, len(f.Data))
		}
	}
	if names := slices.Sorted(maps.Keys(parts)); !slices.Equal(names, []string{"table-2.json", "table-2.md", "table.json", "table.md"}) {
		t.Fatalf("got the files %v", names)
	}
	first, firstErr := ReadTable(parts["table.json"])
	second, secondErr := ReadTable(parts["table-2.json"])
	if err := cmp.Or(firstErr, secondErr); err != nil {
		t.Fatal(err)
	}
	elsewhere := newPlayed(t)
	elsewhere.act(dom, func(a *table.Action) error { return a.Records().Import(*first.Table, first.LastSeq, first.Gap()) })
	from, to := second.Log[0].Seq, second.Log[len(second.Log)-1].Seq
	elsewhere.act(dom, func(a *table.Action) error {
		if a.Records().FillGap("another export", from, to) == nil || a.Records().FillGap(second.Export, from+1, to) == nil {
			t.Error("a file from another export, or out of order, was taken")
		}
		return a.Records().FillGap(second.Export, from, to)
	})
	if gap := elsewhere.table.Gap; gap != (table.Gap{}) {
		t.Errorf("still waiting for %v", gap)
	}
	if report, err := verified(parts["table-2.json"], parts["table.json"]); err != nil || !strings.Contains(report, "all 2 rolls") {
		t.Errorf("both files: %v\n%s", err, report)
	}
	if report, err := verified(parts["table.json"]); err != nil || !strings.Contains(report, "further files") {
		t.Errorf("the first file alone: %v\n%s", err, report)
	}
}

// FuzzReadTable shows that whatever is accepted can be restored, shown, played
// on and exported again.
func FuzzReadTable(f *testing.F) {
	p := playedEvening(f)
	p.log = p.log[len(p.log)-12:]
	f.Add(edited(f, p.export()[0].Data, func(map[string]any) {}))
	f.Add([]byte(`{"format":1,"characters":[{"id":1,"name":"A"},{"id":2,"name":"B","owner":"2"},{"id":3,"name":"C"}],"log":[{"seq":1,"type":"chase","racers":[{}]}],
		"scene":{"kind":"chase","name":"x","lead":5,"terrain":"open","starting_difficulty":4,"adrenaline":"crash","usual_save":{"kind":"gm"},"phase":"running","round":1,"difficulty":4,
		"seats":[{"character":1,"role":"runner"},{"character":2,"role":"driver","position":3},{"character":3,"role":"passenger","with":1,"style":"steady"}]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = verified(data) // any verdict will do, short of a panic
		file, err := ReadTable(data)
		if err != nil && refusal.As(err) == nil {
			t.Fatalf("not a refusal: %v", err)
		}
		if err != nil || file.Table == nil {
			return
		}
		p := newPlayed(t)
		p.log = nil
		for _, e := range file.Log {
			p.log = append(p.log, e.Body)
		}
		p.act(mia, func(a *table.Action) error { return a.Records().Import(*file.Table, file.LastSeq, file.Gap()) })
		for range 3 {
			for _, card := range view.Cards(lang.English, p.table.SeenBy(chat.User{})) {
				card.Draw()
			}
			if p.table.Scene.Underway() {
				p.act(mia, func(a *table.Action) error { return a.Round().Resolve() })
			}
		}
		if _, err := ReadTable(p.export()[0].Data); err != nil {
			t.Fatalf("its own export is refused: %v", err)
		}
	})
}

func TestABadClueIsNotBlamedOnTheTags(t *testing.T) {
	_, err := ReadTable(edited(t, newPlayed(t).export()[0].Data, func(file map[string]any) { file["clues"] = []string{"ash", "Ash"} }))
	if refusal.As(err) == nil || !strings.HasPrefix(worded(err), "`clues` › ") {
		t.Errorf("got %v, want a refusal that begins with the key of the clues", err)
	}
}
