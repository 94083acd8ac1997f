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
// binary and a scratch folder, and cleans up even after Ctrl-C. On an error it keeps
// the folder, and exits non-zero.
func Main(run func(ctx context.Context, binary, dir string) error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	dir, err := os.MkdirTemp("", "jehu")
	if err == nil {
		var binary string
		binary, err = Build(ctx, Jehu, dir)
		if err == nil {
			err = run(ctx, binary, dir)
		}
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%w\nThe run's files are in %s", err, dir)
		} else {
			err = errors.Join(err, os.RemoveAll(dir))
		}
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
