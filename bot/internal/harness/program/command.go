package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

// Main is the frame of a command that tries the built program. It hands run the
// binary and a scratch folder, cleans up even after Ctrl-C, and exits non-zero
// on an error.
func Main(run func(ctx context.Context, binary, dir string) error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	dir, err := os.MkdirTemp("", "jehu")
	if err == nil {
		var binary string
		binary, err = Build(ctx, Jehu, dir)
		if err == nil {
			err = run(ctx, binary, dir)
		}
		err = errors.Join(err, os.RemoveAll(dir))
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
