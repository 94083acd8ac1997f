package bot

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/store"
)

func TestARestoredBackupIsAnnouncedOnceAtEachTable(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	d.Do("in", "quiet")
	d.As("han", "/character create name:Han")
	d.Do("in", "table")
	d.As("mia", "/race length:50")
	d.As("dom", "press", "Join")
	d.As("letty", "press", "Join")
	d.As("mia", "press", "Start")
	d.As("dom", "/spend points:3")
	d.Do("restart")
	d.Do("!", "public", "backup")

	backup := filepath.Join(d.Dir(), "backup.db")
	if err := store.Backup(t.Context(), d.Database(), backup); err != nil {
		t.Fatal(err)
	}
	d.As("letty", "/spend points:1")
	d.Do("public", "-count=1", "^## Round 1")
	d.Do("stop")
	if _, err := store.Restore(t.Context(), d.Database(), backup); err != nil {
		t.Fatal(err)
	}
	d.Do("start")
	d.Do("public", "-count=1", "restored this table from a backup(.|\n)*Race goes on from round 1(.|\n)*waiting for @Letty")
	d.Do("card", "round 1(.|\n)*Sealed: Dom")
	d.Do("in", "quiet")
	d.Do("!", "public", "backup")

	d.Do("restart")
	d.As("han", "/test ability:Driving")
	d.As("han", "/test ability:Driving")
	d.Do("public", "-count=1", "restored this table from a backup")
	d.Do("in", "table")
	d.Do("public", "-count=1", "restored this table from a backup")
}

func TestAnUpgradesCopyIsRemovedAfterFourteenDays(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	copied := d.Database() + ".v1.bak"
	if err := store.Backup(t.Context(), d.Database(), copied); err != nil {
		t.Fatal(err)
	}
	for _, days := range []int{13, 15} {
		if err := os.Chtimes(copied, time.Time{}, time.Now().AddDate(0, 0, -days)); err != nil {
			t.Fatal(err)
		}
		d.Do("restart")
		d.Do("stop")
		if _, err := os.Stat(copied); (err == nil) != (days < 14) {
			t.Fatalf("after %d days: %v", days, err)
		}
		d.Do("start")
	}
	d.Do("logged", `removed the copy that an upgrade made.*v1\.bak`)
}
