package app

import (
	"context"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/table"
)

// Look returns a channel's table as the public sees it.
func (a *App) Look(ctx context.Context, channel chat.ChannelID) (table.Seen, error) {
	return a.referee.Look(ctx, referee.Visit{Table: channel})
}
