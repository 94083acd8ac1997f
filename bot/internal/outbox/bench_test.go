package outbox

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/store"
)

// BenchmarkSeal shows what packing and kicking add to the commit of an order,
// over 100 tables whose cards' edits are waiting.
func BenchmarkSeal(b *testing.B) {
	db, err := store.Open(b.Context(), filepath.Join(b.TempDir(), "jehu.db"))
	if err != nil {
		b.Fatal(err)
	}
	o, stopped := New(Config{Store: db, Timing: Timing{EditDelay: time.Hour}}), make(chan error)
	go func() {
		o.Run(b.Context())
		stopped <- db.Close()
	}()
	b.Cleanup(func() {
		if err := <-stopped; err != nil {
			b.Error(err)
		}
	})
	for action := uint64(1); b.Loop(); action++ {
		key := fmt.Sprint("table:", action%100)
		err := db.Commit(b.Context(), store.Change{
			Action: action, Key: key, Body: fmt.Appendf(make([]byte, 2980, 3000), "%20d", action),
			Messages: new(Outbox).Pack(key, "1", time.Now(), []chat.Letter{{Errand: chat.Refresh, Card: "round"}}),
		})
		if err != nil {
			b.Fatal(err)
		}
		o.Kick(key)
	}
}
