package bot

import (
	"context"
	"errors"
	"io"
)

// TryConfig says where Try serves its page.
type TryConfig struct {
	// Address is a loopback address to listen on. By default a port is chosen.
	Address string
	// Out is told the page's URL.
	Out io.Writer
}

// Try runs the bot against a local stand-in for Discord, on a temporary
// database, and serves a page on which to play until ctx ends.
func Try(ctx context.Context, cfg TryConfig) error { return errors.ErrUnsupported }
