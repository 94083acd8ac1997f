package soak

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"maps"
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
				n, compared = n+disagreements(t, campaigns[t.Within]), compared+len(t.Cast)
			}
		}
	}
	if compared == 0 {
		err = errors.Join(err, errors.New("the database has no racer in a campaign"))
	}
	return n, errors.Join(err, rows.Err())
}

// disagreements relies on each racer playing at one table, so that its copy is never stale.
func disagreements(t *game.Table, c *campaign.Campaign) (n int) {
	if c == nil {
		return len(t.Cast)
	}
	for _, racer := range t.Cast {
		member, seat := c.Cast.Get(racer.Shared), t.Scene.Seat(racer.ID)
		running := t.Scene.Underway() && seat != nil && seat.Running()
		if member == nil || !maps.Equal(member.Abilities, racer.Abilities) || running != slices.Contains(c.Seats[racer.Shared], t.Channel) {
			n++
		}
	}
	return n
}
