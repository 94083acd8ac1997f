package standin

import (
	"hash/fnv"
	"strconv"
	"time"
)

const epochMillis = 1420070400000

// nextID is a snowflake of the clock's time, and above every earlier one.
func (s *Server) nextID() string {
	s.lastID = max(s.lastID, uint64(max(0, s.config.Now().UnixMilli()-epochMillis))<<22) + 1
	return strconv.FormatUint(s.lastID, 10)
}

// nextMoment is a millisecond that is after every id so far, and before every
// later one, even on a clock that stands still.
func (s *Server) nextMoment() time.Time {
	millis := idValue(s.nextID())>>22 + 1
	s.lastID = (millis + 1) << 22
	return time.UnixMilli(int64(millis) + epochMillis).UTC()
}

// stableID is 18 digits that depend on nothing but name.
func stableID(name string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name))
	const spread = 0x9E3779B97F4A7C15 // FNV alone gives like names like ids.
	return strconv.FormatUint(1e17+hash.Sum64()*spread%8e17, 10)
}

// idValue is 0 for what is no id.
func idValue(id string) uint64 {
	n, _ := strconv.ParseUint(id, 10, 64)
	return n
}
