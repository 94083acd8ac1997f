package typed

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/jehu/jehu/bot/internal/text/refusal"
)

const byteOrderMark = "\ufeff"

// File turns a saved text file into UTF-8 with LF line ends and no byte order
// mark. The result may share memory with data, which is never changed.
func File(data []byte) ([]byte, error) {
	if from, width := savedAs(data); from != nil {
		decoded, err := from.NewDecoder().Bytes(data)
		if err != nil || len(data)%width != 0 {
			return nil, refusal.Unreadable.Say("file.cut_off")
		}
		data = decoded
	}
	data = bytes.TrimLeft(data, byteOrderMark)
	for i, b := range data {
		if b < ' ' && (b < '\t' || b > '\r') {
			return nil, refusal.Unreadable.Say("file.binary", lineAt(data, i))
		}
	}
	if !utf8.Valid(data) {
		return nil, refusal.Unreadable.Say("file.damaged")
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return data, nil
}

// savedAs returns a file's encoding and the size of its units, or nil for UTF-8.
func savedAs(data []byte) (encoding.Encoding, int) {
	// Without a mark, UTF-16 shows in the zero halves of its ASCII characters.
	var zeros [2]int
	for i, b := range data[:min(len(data), 4096)] {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch enough := min(len(data), 4096) / 16; {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")), zeros[1] > max(zeros[0], enough):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), 2
	case zeros[0] > max(zeros[1], enough):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), 2
	case bytes.HasPrefix(data, []byte(byteOrderMark)), utf8.Valid(data):
		return nil, 1
	}
	return charmap.Windows1252, 1
}

func lineAt(data []byte, offset int) int { return bytes.Count(data[:offset], []byte("\n")) + 1 }
