// Soak plays many scenes through SIGKILLs and Discord's faults, and counts lost
// orders, repeated reveals, leaks and campaigns that disagree with their tables.
// It exits non-zero unless all are 0, and every kind of scene was played.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/soak"
)

func main() {
	var cfg soak.Config
	flag.IntVar(&cfg.Tables, "tables", 25, "how many tables play at once")
	flag.IntVar(&cfg.Kills, "kills", 200, "how many times to kill the bot")
	flag.IntVar(&cfg.KillsPerUpgrade, "upgrade-kills", 20, "how many times to kill it as it upgrades each earlier database")
	flag.Uint64Var(&cfg.Seed, "seed", uint64(rand.Uint32()), "the seed of the faults")
	flag.Parse()
	program.Main(func(ctx context.Context, binary, dir string) error {
		if cfg.Tables < 1 || cfg.Kills < 0 {
			return errors.New("-tables must be at least 1, and -kills at least 0")
		}
		fmt.Printf("Soaking with -seed %d. Each kill takes under a second.\n\n", cfg.Seed)
		earlier, err := filepath.Glob("bot/testdata/upgrades/*/*/jehu.db")
		if len(earlier) == 0 {
			return errors.Join(err, errors.New("run the soak from the top of the checkout, where it finds the earlier databases"))
		}
		cfg.Binary, cfg.Dir, cfg.Earlier = binary, dir, append(earlier, "bot/testdata/releases/format-1/jehu.db")
		report, err := soak.Run(ctx, cfg)
		fmt.Println(report)
		if err == nil && !report.Clean() {
			err = errors.New("the bot broke a promise")
		}
		return err
	})
}
