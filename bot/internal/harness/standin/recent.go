package standin

import lru "github.com/hashicorp/golang-lru/v2"

// recentLimit is how many interactions and nonces a forgetful server keeps.
const recentLimit = 8192

func newRecent[V any](limit int) *lru.Cache[string, V] {
	recent, _ := lru.New[string, V](limit) // It fails only for a limit below 1.
	return recent
}
