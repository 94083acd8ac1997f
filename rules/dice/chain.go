package dice

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
)

// ChainLength is how many roll events one chain serves.
const ChainLength = 1024

// ErrBadLink is what ParseLink returns for text that is not a link.
var ErrBadLink = errors.New("a link is 32 hexadecimal digits")

// A Link is one step of a hash chain. It fixes all the dice of one roll event,
// and its Hash is the link published before it.
type Link [16]byte

// Chain returns link n of the chain that grows from secret. Link 0 is the
// anchor, link 1 serves the first roll, and link ChainLength is the secret
// itself. Chain panics for any other n, since a repeated link would repeat dice
// that everyone has seen.
func Chain(secret Link, n int) Link {
	if n < 0 || n > ChainLength {
		panic(fmt.Sprintf("dice: a chain has no link %d", n))
	}
	for range ChainLength - n {
		secret = secret.Hash()
	}
	return secret
}

// ParseLink reads what Link.String writes, in either case.
func ParseLink(text string) (Link, error) {
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw) != len(Link{}) {
		return Link{}, ErrBadLink
	}
	return Link(raw), nil
}

// String returns the link as 32 hexadecimal digits.
func (l Link) String() string { return hex.EncodeToString(l[:]) }

// Hash returns the first 16 bytes of the link's SHA-256.
func (l Link) Hash() Link {
	sum := sha256.Sum256(l[:])
	return Link(sum[:len(l)])
}

// Roller returns the link's dice, from the first. They come from the bytes of
// HMAC-SHA256(link, counter), with an 8-byte big-endian counter from 0. A die of
// n sides takes the next byte b below 256 − 256 mod n, and shows b mod n + 1.
//
// The Roller is for one goroutine, and panics unless 1 ≤ sides ≤ 256.
func (l Link) Roller() Roller {
	var (
		counter uint64
		block   []byte
	)
	next := func() int {
		if len(block) == 0 {
			mac := hmac.New(sha256.New, l[:])
			mac.Write(binary.BigEndian.AppendUint64(nil, counter))
			block = mac.Sum(nil)
			counter++
		}
		b := block[0]
		block = block[1:]
		return int(b)
	}
	return func(sides int) int {
		if sides < 1 || sides > 256 {
			panic(fmt.Sprintf("dice: no die has %d sides", sides))
		}
		for {
			if b := next(); b < 256-256%sides {
				return b%sides + 1
			}
		}
	}
}
