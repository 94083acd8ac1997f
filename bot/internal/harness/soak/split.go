package soak

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	_ "github.com/mattn/go-sqlite3" // the driver

	"github.com/jehu/jehu/bot/internal/game/campaign"
	game "github.com/jehu/jehu/bot/internal/game/table"
)

// splits reads a killed bot's database, and counts the racers of whom a table
// and its campaign tell different things.
func splits(ctx context.Context, path string) (n int, err error) {
	db, err := sql.Open("sqlite3", "file:"+path+"?mode=ro")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	rows, err := db.QueryContext(ctx, `SELECT key, body FROM documents ORDER BY key`)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	campaigns, compared := map[campaign.ID]*campaign.Campaign{}, 0
	for rows.Next() && err == nil {
		var key string
		var body []byte
		err = rows.Scan(&key, &body)
		switch {
		case strings.HasPrefix(key, "campaign:"):
			c := new(campaign.Campaign)
			err = json.Unmarshal(body, c)
			campaigns[c.ID] = c
		case strings.HasPrefix(key, "table:"):
			var t *game.Table
			t, err = game.Decode(body)
			if err == nil && t.InCampaign() {
				n, compared = n+disagreements(t, campaigns[t.Within]), compared+len(t.Played)
			}
		}
	}
	if compared == 0 {
		err = errors.Join(err, errors.New("the database has no racer in a campaign"))
	}
	return n, errors.Join(err, rows.Err())
}

// disagreements counts the table's seats that its campaign doesn't have as they are.
func disagreements(t *game.Table, c *campaign.Campaign) (n int) {
	for _, id := range t.Played {
		if c == nil || c.Cast.Get(id) == nil {
			n++
			continue
		}
		seat := t.Scene.Seat(id)
		running := t.Scene.Underway() && seat != nil && seat.Running()
		if running != slices.Contains(c.SeatedAt[id], campaign.Seat{Table: t.Channel, State: campaign.Running}) {
			n++
		}
	}
	return n
}
