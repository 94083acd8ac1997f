package soak

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	_ "github.com/mattn/go-sqlite3" // the driver

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	game "github.com/jehu/jehu/bot/internal/game/table"
	_ "github.com/jehu/jehu/bot/internal/modes" // the kinds of scene that tables hold
)

// stored is the campaigns and tables of a bot's database, at one moment.
type stored struct {
	campaigns []*campaign.Campaign
	tables    []*game.Table
}

// readStored reads those of some channels, or of all if it is given none.
func readStored(ctx context.Context, path string, channels ...string) (s stored, err error) {
	err = query(ctx, path, `SELECT key, body FROM documents ORDER BY key`, func(key string, body []byte) error {
		kind, channel, _ := strings.Cut(key, ":")
		switch {
		case len(channels) > 0 && !slices.Contains(channels, channel):
		case kind == "campaign":
			s.campaigns = append(s.campaigns, new(campaign.Campaign))
			return json.Unmarshal(body, s.campaigns[len(s.campaigns)-1])
		case kind == "table":
			t, err := game.Decode(body)
			s.tables = append(s.tables, t)
			return err
		}
		return nil
	})
	return s, err
}

// outline says what belongs to which campaign, and who and what is kept where.
// It leaves out what differs when a step is repeated, such as its time.
func (s stored) outline() string {
	var text strings.Builder
	for _, c := range s.campaigns {
		fmt.Fprintln(&text, "campaign", c.Channels(), names(c.Cast), c.People())
	}
	for _, t := range s.tables {
		fmt.Fprintln(&text, "table", t.Channel, t.Within.Home, names(t.Locals), len(t.Played), t.People())
	}
	return text.String()
}

func names(cast sheet.Cast) (all []string) {
	for _, member := range cast {
		all = append(all, member.Name)
	}
	return all
}

// contents is a database's schema version, and every row that an upgrade may rewrite.
type contents struct{ schema, rows string }

func readContents(ctx context.Context, path string) (c contents, err error) {
	err = query(ctx, path, `SELECT 'schema', max(version_id) FROM goose_db_version
		UNION ALL SELECT key || version, body FROM documents UNION ALL SELECT key, body FROM secrets
		UNION ALL SELECT key || height, body FROM undo UNION ALL SELECT key, user FROM seats ORDER BY 1, 2`,
		func(key string, body []byte) error {
			if key == "schema" {
				c.schema = string(body)
			}
			c.rows += key + string(body) + "\n"
			return nil
		})
	return c, err
}

// query runs one statement, which sees one moment even of a database that is in use.
func query(ctx context.Context, path, statement string, each func(key string, body []byte) error) (err error) {
	db, err := sql.Open("sqlite3", "file:"+path+"?mode=ro")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	rows, err := db.QueryContext(ctx, statement)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		var key string
		var body []byte
		if err := rows.Scan(&key, &body); err != nil {
			return err
		}
		if err := each(key, body); err != nil {
			return err
		}
	}
	return rows.Err()
}
