package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// killUpgrades kills the bot as it upgrades copies of earlier releases' databases,
// and lets it try again. Each copy must end as one does that is upgraded in peace.
func killUpgrades(ctx context.Context, cfg Config, report *Report) error {
	host, err := program.NewHost(cfg.Binary, cfg.Dir, standin.Config{})
	if err != nil {
		return err
	}
	defer host.Discord.Close()
	// With a token that is refused, the bot stops as soon as its database is ready.
	host.Env = []string{"DISCORD_TOKEN=" + host.Discord.Token() + "x"}
	random := rand.New(rand.NewPCG(cfg.Seed, 0))
	for i, earlier := range cfg.Earlier {
		u := upgrade{host: host, earlier: earlier}
		whole, took, err := u.inPeace(ctx, filepath.Join(cfg.Dir, fmt.Sprint("upgrade-", i)))
		if err != nil {
			return err
		}
		for try := range cfg.KillsPerUpgrade {
			dir := filepath.Join(cfg.Dir, fmt.Sprintf("upgrade-%d-%d", i, try))
			atKill, atEnd, err := u.killed(ctx, dir, time.Duration(random.Int64N(int64(took))))
			if err != nil {
				return err
			}
			if atKill.schema == whole.schema && atKill != whole {
				report.CutShort.Upgrades++
			}
			if atEnd != whole {
				report.count(&report.Splits, 1, "a kill changed the upgrade of %s, in %s", earlier, dir)
			}
		}
	}
	return nil
}

// upgrade is the upgrading of one database of an earlier release.
type upgrade struct {
	host    *program.Host
	earlier string
}

func (u upgrade) inPeace(ctx context.Context, dir string) (whole contents, took time.Duration, err error) {
	if err := u.copyTo(dir); err != nil {
		return whole, 0, err
	}
	began := time.Now()
	whole, err = u.run(ctx, calmLimit)
	return whole, time.Since(began), err
}

func (u upgrade) killed(ctx context.Context, dir string, after time.Duration) (atKill, atEnd contents, err error) {
	if err := u.copyTo(dir); err != nil {
		return atKill, atEnd, err
	}
	atKill, killErr := u.run(ctx, after)
	atEnd, err = u.run(ctx, calmLimit)
	return atKill, atEnd, errors.Join(killErr, err)
}

func (u upgrade) copyTo(dir string) error {
	u.host.Dir = dir
	data, err := os.ReadFile(u.earlier)
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(u.host.Database(), data, 0o600))
}

// run lets the bot live for so long at most, and reads what it leaves.
func (u upgrade) run(ctx context.Context, life time.Duration) (contents, error) {
	bot, err := u.host.Launch(ctx)
	if err != nil {
		return contents{}, err
	}
	defer time.AfterFunc(life, bot.Kill).Stop()
	bot.Wait()
	return readContents(ctx, u.host.Database())
}
