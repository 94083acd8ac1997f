package referee

import (
	"fmt"
	"log/slog"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

func TestAnExportStopsWhenItsMarkdownIsTooLarge(t *testing.T) {
	ctx := t.Context()
	s, err := store.Open(ctx, filepath.Join(t.TempDir(), "jehu.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	// The log would fit one reply, but escaping doubles it.
	const posts = 12_000
	asterisks := strings.Repeat("*", 1000)
	log := store.Change{Key: tableKey("1")}
	for seq := int64(1); seq <= posts; seq++ {
		body := fmt.Appendf(nil, `{"seq":%d,"at":"2026-01-01T00:00:00Z","type":"say","name":"Dom","narration":%q}`, seq, asterisks)
		log.Entries = append(log.Entries, store.Entry{Seq: seq, Body: body})
	}
	if err := s.Commit(ctx, log); err != nil {
		t.Fatal(err)
	}
	played := table.New("1", table.Setup{})
	played.Seq = posts
	r := New(Config{Store: s, Log: slog.New(slog.DiscardHandler), Now: time.Now}, func(*Referee) Outbox { return nil })

	var next Bookmark
	replies, exported := 0, map[string]int{}
	for more := true; more; more = next != (Bookmark{}) {
		var files []chat.File
		files, next, err = r.Export(ctx, played.SeenBy(chat.User{}), next)
		if err != nil {
			t.Fatal(err)
		}
		replies++
		sizes := map[string]int{}
		for _, file := range files {
			sizes[path.Ext(file.Name)] += len(file.Data)
			exported[path.Ext(file.Name)] += strings.Count(string(file.Data), "Dom")
		}
		const lastPost = 4000 // the one that crosses the bound
		if sizes[".md"] > maxExportedLog+lastPost {
			t.Errorf("reply %d has %d bytes of Markdown, and the bound is %d", replies, sizes[".md"], maxExportedLog)
		}
	}
	if replies != 2 || exported[".json"] != posts || exported[".md"] != posts {
		t.Errorf("got %d replies with these posts: %v, want 2 with %d in each form", replies, exported, posts)
	}
}
