package program_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	_ "image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// These flags turn the package's tests on a release's binary.
var (
	released  = flag.String("binary", "", "test the binary at this absolute path, and build none")
	under     = flag.String("under", "", "run the binary under this command, such as qemu-aarch64 or wine")
	emptyRoot = flag.Bool("empty-root", false, "run the binary as the Docker image does, which takes Linux and root")
)

// moveToEmptyRoot leaves the program nothing but itself, /data and /tmp.
func (r rig) moveToEmptyRoot() {
	const user = 65532
	root := r.Dir
	r.ok(os.Chmod(root, 0o755))
	// Were this process to write the copy, a parallel test's fork could hold it open, and it would not run.
	r.ok(exec.CommandContext(r.ctx, "install", jehu, filepath.Join(root, "jehu")).Run())
	for _, name := range []string{"data", "tmp"} {
		r.ok(os.Mkdir(filepath.Join(root, name), 0o700))
		r.ok(os.Chown(filepath.Join(root, name), user, user))
	}
	r.Binary, r.Dir = "/jehu", filepath.Join(root, "data")
	r.Under = []string{"unshare", "--root", root, "--wd", "/data", "--setuid", fmt.Sprint(user), "--setgid", fmt.Sprint(user)}
}

// A bare host has no fonts and no zone files.
func TestPicturesAndTimeZonesNeedNothingInstalled(t *testing.T) {
	r := newRig(t, standin.Config{})
	bot := r.start()
	race := r.races(1)[0]
	r.plays(race)
	files := race.Reveals(1)[0].Files
	if len(files) != 1 {
		t.Fatalf("the reveal has %d files, want its picture", len(files))
	}
	_, _, err := image.Decode(bytes.NewReader(files[0].Data))
	r.ok(err)
	r.match(r.answer(race.GM.Slash("/table settings timezone:Asia/Kathmandu")), "Asia/Kathmandu")
	r.match(bot.Output(), "!level=(WARN|ERROR)")
}
