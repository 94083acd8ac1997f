// Package button encodes and decodes the ids of buttons, menus and forms. An
// id is a hint: whoever acts on one checks the user and the table again. Old
// buttons stay in channels for years, so no verb or field may change its meaning.
package button

import (
	"cmp"
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// version leads every id.
const version = "1"

// ID says what a button does. Each Verb says which of the other fields it uses.
type ID struct {
	Verb  Verb
	Table chat.ChannelID
	// Epoch is the lobby or round that the button is for, or else the builder
	// or held request.
	Epoch       chat.Snowflake
	Who, Target sheet.ID
	// Item is the id of a save, an ask or a round of initiative.
	Item int
	N    int
	Flag bool
	// Word is short, and has only the letters a to z.
	Word string
	// From is the panel that the button was reached from, and that comes back afterwards.
	From Panel
}

// Panel names the GM's screen or a character's sheet. The zero Panel is neither.
type Panel struct {
	Screen bool
	Sheet  sheet.ID
}

const screenMark, sheetMark = "g", "c"

func (p Panel) String() string {
	switch {
	case p.Screen:
		return screenMark
	case p.Sheet != 0:
		return sheetMark + number(uint64(p.Sheet))
	}
	return ""
}

// Do returns the id with another verb.
func (id ID) Do(verb Verb) ID {
	id.Verb = verb
	return id
}

// String encodes the id, always within chat.MaxCustomID. Fields that are zero
// are left empty, and empty ones at the end are left off.
func (id ID) String() string {
	flag := 0
	if id.Flag {
		flag = 1
	}
	fields := []string{version, string(id.Verb), string(id.Table), number(uint64(id.Epoch))}
	for _, n := range []int{int(id.Who), int(id.Target), id.Item, id.N, flag} {
		fields = append(fields, number(uint64(n)))
	}
	return strings.TrimRight(strings.Join(append(fields, id.Word, id.From.String()), ":"), ":")
}

func number(n uint64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatUint(n, 36)
}

var wellFormed = regexp.MustCompile(`^` + version + `:([a-z]{1,16}):(\d{0,20}):([0-9a-z]{0,13}):` + strings.Repeat(`([0-9a-z]{0,6}):`, 4) + `(1?):([a-z]{0,12}):([a-z]?)([0-9a-z]{0,6})$`)

// Parse decodes an id, and refuses one that String could not have made.
func Parse(text string) (ID, error) {
	const separators = 10
	unknown := refusal.Stale.Say("stale.unknown_button")
	m := wellFormed.FindStringSubmatch(text + strings.Repeat(":", max(0, separators-strings.Count(text, ":"))))
	if m == nil {
		return ID{}, unknown
	}
	var numbers [6]uint64
	for i, digits := range append(m[3:8:8], m[11]) {
		var err error
		numbers[i], err = strconv.ParseUint(cmp.Or(digits, "0"), 36, 64)
		if err != nil {
			return ID{}, unknown
		}
	}
	id := ID{
		Verb: Verb(m[1]), Table: chat.ChannelID(m[2]), Epoch: chat.Snowflake(numbers[0]),
		Who: sheet.ID(numbers[1]), Target: sheet.ID(numbers[2]), Item: int(numbers[3]), N: int(numbers[4]),
		Flag: m[8] != "", Word: m[9], From: Panel{Screen: m[10] == screenMark, Sheet: sheet.ID(numbers[5])},
	}
	if id.String() != text {
		return ID{}, unknown
	}
	return id, nil
}

// Checksum stands in an id for text that has no room there, to tell later whether
// some text is still the same. It is never 0.
func Checksum(text string) int {
	return int(crc32.ChecksumIEEE([]byte(strings.TrimSpace(text)))>>2) | 1
}
