package app

import (
	"context"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
)

// Look returns a channel's table as the public sees it.
func (a *App) Look(ctx context.Context, channel chat.ChannelID) (table.Seen, error) {
	return a.referee.Look(ctx, referee.Visit{Table: channel})
}
