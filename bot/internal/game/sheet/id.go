package sheet

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

// ID names a character for good, whatever happens to it and wherever it goes. It is never 0.
type ID int

// Lasting ids lie from firstLasting to MaxID, which is the most that a button can carry.
const (
	firstLasting ID = 1 << 30
	MaxID        ID = 1<<31 - 1
)

// Lasting reports whether the id means one character everywhere. Any other was
// counted up by one table or campaign of an earlier release, or written by hand.
func (id ID) Lasting() bool { return id >= firstLasting }

// IDFrom makes a lasting id out of whatever sets a character apart from all others,
// such as the request that made it. Characters who were made apart can then share a campaign.
func IDFrom(origin ...any) ID {
	sum := sha256.Sum256(fmt.Appendln(nil, origin...))
	return firstLasting + ID(binary.BigEndian.Uint64(sum[:])%uint64(MaxID-firstLasting))
}
