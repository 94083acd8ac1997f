// Package program builds the bot as it is released, and runs it in a process of
// its own against a stand-in Discord. The tests of the whole program, the soak
// and the benchmark share it.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// Jehu is the import path of the released program.
const Jehu = "github.com/jehu/jehu"

// Build compiles a main package of this module into dir, and returns the binary.
func Build(ctx context.Context, pkg, dir string) (string, error) {
	binary := filepath.Join(dir, path.Base(pkg)+".exe") // Windows needs the suffix, and no system minds it.
	if out, err := exec.CommandContext(ctx, "go", "build", "-ldflags=-s -w", "-o", binary, pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s, which needs the checkout as the working directory: %w\n%s", pkg, err, out)
	}
	return binary, nil
}

// Host is a folder from which a binary is run, and the only Discord that it can reach.
type Host struct {
	Binary, Dir string
	Discord     *standin.Server
	// Env holds settings as NAME=value. A later one overrides an earlier.
	Env []string
	// Under is a command that becomes the binary, such as an emulator. It may be empty.
	Under []string
}

// NewHost starts a stand-in, which the caller closes. The bot gets its token,
// and serves HTTP on a free port.
func NewHost(binary, dir string, config standin.Config) (*Host, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	discord, err := standin.Start(config)
	if err != nil {
		return nil, err
	}
	return &Host{Binary: binary, Dir: dir, Discord: discord, Env: []string{"DISCORD_TOKEN=" + discord.Token(), "JEHU_HTTP=127.0.0.1:0"}}, nil
}

// Database is where the bot keeps its file, unless Env says otherwise.
func (h *Host) Database() string { return filepath.Join(h.Dir, "jehu.db") }

// Process is one run of a binary.
type Process struct {
	cmd    *exec.Cmd
	output output
	ended  context.Context
}

// Launch starts the binary, and waits for nothing. The end of ctx kills it.
func (h *Host) Launch(ctx context.Context, args ...string) (*Process, error) {
	command := slices.Concat(h.Under, []string{h.Binary}, args)
	p := &Process{cmd: exec.CommandContext(ctx, command[0], command[1:]...)}
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "DISCORD_") || strings.HasPrefix(setting, "JEHU_")
	})
	p.cmd.Env = slices.Concat(inherited, h.Env, []string{"DISCORD_API_URL=" + h.Discord.URL()})
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = h.Dir, &p.output, &p.output
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	var end func()
	p.ended, end = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		_ = p.cmd.Wait() // Wait reports the exit code.
		end()
	}()
	return p, nil
}

// Start launches the bot, and waits until it is on the gateway.
func (h *Host) Start(ctx context.Context) (*Process, error) {
	before := h.Discord.Gateway().Identifies
	p, err := h.Launch(ctx)
	if err != nil {
		return nil, err
	}
	starting, cancel := context.WithTimeout(p.ended, time.Minute)
	defer cancel()
	// The session of a bot that was just killed can still look alive.
	if h.Discord.Await(starting, func() bool { return h.Discord.Gateway().Identifies > before && h.Discord.Online() }) != nil {
		p.Kill()
		return nil, fmt.Errorf("the bot did not come online:\n%s", p.Output())
	}
	return p, nil
}

// Alive is a context that ends with the process.
func (p *Process) Alive() context.Context { return p.ended }

// Wait returns the exit code, which is -1 after a kill.
func (p *Process) Wait() int {
	<-p.ended.Done()
	return p.cmd.ProcessState.ExitCode()
}

// Signal sends a signal, unless the process has ended.
func (p *Process) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// Kill sends SIGKILL, and waits for the end.
func (p *Process) Kill() {
	p.Signal(os.Kill)
	p.Wait()
}

// Stop sends SIGTERM, and returns the exit code.
func (p *Process) Stop() int {
	p.Signal(syscall.SIGTERM)
	return p.Wait()
}

// PID is the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Output is all that the process has printed so far, on both streams.
func (p *Process) Output() string {
	p.output.mu.Lock()
	defer p.output.mu.Unlock()
	return p.output.text.String()
}

type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

// Until polls until done, for what the stand-in can't announce.
func Until(ctx context.Context, done func() bool) error {
	for !done() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
	return nil
}

var serving = regexp.MustCompile(`/metrics" address=(\S+)`)

// Address waits until the bot has logged where it serves HTTP.
func (p *Process) Address() (string, error) {
	if Until(p.ended, func() bool { return serving.MatchString(p.Output()) }) != nil {
		return "", fmt.Errorf("the bot ended without serving HTTP:\n%s", p.Output())
	}
	return serving.FindStringSubmatch(p.Output())[1], nil
}

// Get fetches /healthz or /metrics.
func (p *Process) Get(page string) (status int, body string, err error) {
	address, err := p.Address()
	if err != nil {
		return 0, "", err
	}
	response, err := (&http.Client{Timeout: time.Minute}).Get("http://" + address + page)
	if err != nil {
		return 0, "", err
	}
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, string(data), errors.Join(err, response.Body.Close())
}

// Drain waits until the bot has nothing left to post or edit.
func (p *Process) Drain(ctx context.Context) error {
	var failed error
	err := Until(ctx, func() bool {
		var metrics string
		_, metrics, failed = p.Get("/metrics")
		return failed != nil || strings.Contains(metrics, "\njehu_outbox_pending 0\n")
	})
	err = errors.Join(err, failed)
	if err != nil {
		return fmt.Errorf("waiting for the outbox to empty: %w", err)
	}
	return nil
}
