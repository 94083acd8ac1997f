package bot

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

// upgradedAway matches the keys that only the upgrade to format 3 reads: the marks on a
// table's copies of the cast, a table's clues, and a campaign's seats, which its tables then give again.
var upgradedAway = regexp.MustCompile(`\.(shared|own_pools)$|^(table|game):.*\.clues$|^campaign:\d+\[0\]\.seats`)

// checkReleasedKeys reads and rewrites the JSON in a release's database. A key
// that has been renamed or dropped goes missing, whether or not a scene would show it.
func checkReleasedKeys(t *testing.T, dir string) {
	copied := t.TempDir()
	releaseCopyAll(t, dir, copied, "jehu.db")
	db := releaseMust(sql.Open("sqlite3", filepath.Join(copied, "jehu.db")))(t)
	rows := releaseMust(db.Query(`
		SELECT key, body FROM documents
		UNION ALL SELECT 'log of ' || key, body FROM journal
		UNION ALL SELECT 'undo:' || key, body FROM undo
		UNION ALL SELECT 'game:' || key, json_extract(CAST(body AS TEXT), '$.game') FROM undo
		UNION ALL SELECT 'letter:' || key, body FROM outbox`))(t)
	for rows.Next() {
		var key string
		var stored []byte
		if err := rows.Scan(&key, &stored); err != nil {
			t.Fatal(err)
		}
		kind, _, _ := strings.Cut(key, ":")
		if kind == "letter" {
			var letter struct{ Picture []byte }
			if err := json.Unmarshal(stored, &letter); err != nil {
				t.Fatal(err)
			}
			kind, stored = "picture", letter.Picture
			if stored == nil {
				continue
			}
		}
		rewritten := releaseMust(rewrite(kind, stored))(t)
		for _, path := range lostKeys(key, jsonValues(t, stored), jsonValues(t, rewritten)) {
			if !upgradedAway.MatchString(path) {
				t.Errorf("%s is no longer read as it was written", path)
			}
		}
	}
	if err := errors.Join(rows.Err(), db.Close()); err != nil {
		t.Fatal(err)
	}
}

// rewrite decodes one kind of stored JSON as the bot does, and encodes it again.
func rewrite(kind string, stored []byte) ([]byte, error) {
	switch kind {
	case "table":
		t, err := table.Decode(stored)
		if err != nil {
			return nil, err
		}
		return t.Encode()
	case "log of table":
		event, err := journal.Decode(stored)
		if err != nil {
			return nil, err
		}
		return json.Marshal(event)
	}
	value, known := map[string]any{
		"parent": new(table.Setup), "user": new(referee.Person), "undo": new(table.Step), "game": new(table.Game), "picture": new(picture.Spec),
		"campaign": new(campaign.Campaign), "branch": new(campaign.ID), "log of campaign": new(story.Story), "sweep": new(referee.SweepProgress),
	}[kind]
	if !known {
		return nil, fmt.Errorf("nothing here reads a stored %s", kind)
	}
	if err := json.Unmarshal(stored, value); err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

// jsonValues reads one value, or a table's two, with every digit of each number.
func jsonValues(t *testing.T, data []byte) (values []any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	for decoder.UseNumber(); ; {
		var value any
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return values
		} else if err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
}

// lostKeys lists the paths at which now lacks or changes what was there. It may add keys.
func lostKeys(path string, was, now any) (lost []string) {
	switch was := was.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for key, value := range was {
			lost = append(lost, lostKeys(path+"."+key, value, object[key])...)
		}
	case []any:
		list, _ := now.([]any)
		if len(list) != len(was) {
			return []string{path}
		}
		for i := range was {
			lost = append(lost, lostKeys(fmt.Sprintf("%s[%d]", path, i), was[i], list[i])...)
		}
	default:
		if !reflect.DeepEqual(was, now) {
			return []string{path}
		}
	}
	return lost
}
