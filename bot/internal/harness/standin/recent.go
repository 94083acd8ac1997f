package standin

// recentLimit is how many interactions and nonces a forgetful server keeps at least.
const recentLimit = 4096

// recent is a map that, given a limit, drops its older half as it fills.
type recent[V any] struct {
	limit      int
	young, old map[string]V
}

func (r *recent[V]) put(key string, value V) {
	if r.young == nil || r.limit > 0 && len(r.young) >= r.limit {
		r.young, r.old = map[string]V{}, r.young
	}
	r.young[key] = value
}

func (r *recent[V]) get(key string) (V, bool) {
	value, ok := r.young[key]
	if !ok {
		value, ok = r.old[key]
	}
	return value, ok
}
