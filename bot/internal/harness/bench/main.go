//go:build linux

// Bench measures the built program against a minimal durable bot, each in a
// process of its own on a stand-in Discord, and prints Markdown tables. It exits
// non-zero if a figure misses its bound. It reads memory from Linux's /proc.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/program"
)

// bench is one run.
type bench struct {
	ctx         context.Context
	binary, dir string
	misses      int
}

func main() {
	only := flag.String("only", "", "run one part: seal, growth, share or rounds")
	flag.Parse()
	// The stand-in shares the processors with the bots, so it should collect seldom.
	debug.SetGCPercent(400)
	program.Main(func(ctx context.Context, binary, dir string) error {
		b := &bench{ctx: ctx, binary: binary, dir: dir}
		began, ran := time.Now(), false
		for _, part := range []struct {
			name string
			run  func() error
		}{{"seal", b.seal}, {"growth", b.growth}, {"share", b.share}, {"rounds", b.rounds}} {
			if *only != "" && *only != part.name {
				continue
			}
			if err := part.run(); err != nil {
				return fmt.Errorf("%s: %w", part.name, err)
			}
			ran = true
		}
		if !ran {
			return errors.New("-only takes seal, growth, share or rounds")
		}
		fmt.Printf("\n%s, %s/%s, %d cores, %s in all.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), time.Since(began).Round(time.Second))
		if b.misses > 0 {
			return fmt.Errorf("%d figures missed their bounds", b.misses)
		}
		return nil
	})
}

func heading(columns ...string) {
	fmt.Printf("\n| %s |\n%s|\n", strings.Join(columns, " | "), strings.Repeat("|---", len(columns)))
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

// bound words a bound, and marks one that was missed.
func (b *bench) bound(met bool, words string) string {
	if met {
		return words
	}
	b.misses++
	return words + " **MISSED**"
}

func median[T time.Duration | float64](all []T) T {
	return slices.Sorted(slices.Values(all))[len(all)/2]
}

func ratio[T time.Duration | float64](a, b T) float64 { return float64(a) / float64(b) }

func times(ratio float64) string { return fmt.Sprintf("%.2f ×", ratio) }

func millis(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

func megabytes(mb float64) string { return fmt.Sprintf("%.1f MB", mb) }
