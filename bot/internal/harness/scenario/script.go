package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

// Run plays each script in dir as a parallel subtest, against a bot of its own.
func Run(t *testing.T, dir string, start func(Setup) (Bot, error), with ...Option) {
	t.Helper()
	copies := t.TempDir()
	if err := adaptAll(dir, copies, newOptions(with)); err != nil {
		t.Fatal(err)
	}
	if chosen, _ := os.ReadDir(copies); len(chosen) == 0 {
		t.Skip("no script here was chosen")
	}
	params := testscript.Params{Dir: copies, Cmds: scriptCommands(), Setup: func(env *testscript.Env) error {
		s, err := open(env.WorkDir, start, with...)
		if err == nil {
			env.Values[stageKey{}] = s
			env.Defer(s.close)
		}
		return err
	}}
	testscript.RunT(scriptT{t, strings.NewReplacer(copies, dir, stopAlias, "stop")}, params)
}

type stageKey struct{}

// stopAlias stands for stop, which testscript would take as its own command
// to end the script there and pass.
const stopAlias = "stop-the-bot"

func scriptCommands() map[string]func(*testscript.TestScript, bool, []string) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name := range new(stage).commands() {
		commands[name] = func(ts *testscript.TestScript, not bool, args []string) {
			s := ts.Value(stageKey{}).(*stage)
			err := s.do(name, line{args, not})
			if told := s.transcript.take(); told != "" {
				ts.Logf("%s", told)
			}
			if err != nil {
				ts.Logf("%s", s.logTail())
				ts.Fatalf("%v", err)
			}
			for person := range s.people {
				ts.Setenv(person, s.discord.User(person).ID)
			}
		}
	}
	commands[stopAlias] = commands["stop"]
	return commands
}

func adaptAll(from, to string, o options) error {
	paths, err := filepath.Glob(filepath.Join(from, "*.txt*"))
	if err != nil || len(paths) == 0 {
		return fmt.Errorf("no scripts in %s", from)
	}
	for _, path := range paths {
		if o.only != nil && !o.only(filepath.Base(path)) {
			continue
		}
		script, err := txtar.ParseFile(path)
		if err != nil {
			return err
		}
		script.Comment = []byte(adapt(o.skipFileAssertions(string(script.Comment))))
		if err := os.WriteFile(filepath.Join(to, filepath.Base(path)), txtar.Format(script), 0o600); err != nil {
			return err
		}
	}
	return nil
}

var (
	stopLine    = regexp.MustCompile(`(?m)^([ \t]*)stop\b`)
	channelLine = regexp.MustCompile(`(?m)^[ \t]*(in|thread|private-thread|voice|post|foreign|commands-only)[ \t].*`)
	channelHash = regexp.MustCompile(`#(\w)`)
)

// adapt fits a script to testscript, keeping its line numbers, and adds the
// final checks.
func adapt(script string) string {
	script = stopLine.ReplaceAllString(script, "${1}"+stopAlias)
	script = channelLine.ReplaceAllStringFunc(script, func(line string) string { return channelHash.ReplaceAllString(line, "$1") })
	return script + "finish\n"
}

// scriptT makes testscript keep a failed script's whole log, under the
// script's own path.
type scriptT struct {
	*testing.T
	restore *strings.Replacer
}

func (t scriptT) Verbose() bool { return true }

func (t scriptT) Run(name string, run func(testscript.T)) {
	t.T.Run(name, func(sub *testing.T) { run(scriptT{sub, t.restore}) })
}

func (t scriptT) Log(args ...any) {
	log := fmt.Sprint(args...)
	if strings.HasPrefix(log, "WORK=") {
		_, log, _ = strings.Cut(log, "\n\n") // the environment
	}
	t.T.Log("\n" + t.restore.Replace(log))
}
