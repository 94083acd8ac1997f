package bot

import (
	"path/filepath"
	"testing"
)

// This keeps the writer of fixtures working between releases.
func TestThisVersionCouldBeReleased(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "next")
	writeRelease(t, dir)
	checkRelease(t, dir)
}
