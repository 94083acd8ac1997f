//go:build race

package bot

// racing says that the race detector is on.
const racing = true
