package typed

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

func asUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

const (
	byteOrderMark = "\ufeff"
	cleanFile     = "name=Zoë “€”\nb=2\n"
	windowsFile   = "name=Zoë “€”\r\nb=2\r\n"
)

var files = reading[string]{
	parse: func(saved string) (string, error) {
		data, err := File([]byte(saved))
		return string(data), err
	},
	reads: map[string]string{
		"": "", cleanFile: cleanFile, windowsFile: cleanFile, byteOrderMark + windowsFile: cleanFile,
		strings.ReplaceAll(cleanFile, "\n", "\r"):               cleanFile,
		asUTF16(byteOrderMark+windowsFile, binary.LittleEndian): cleanFile,
		asUTF16(byteOrderMark+windowsFile, binary.BigEndian):    cleanFile,
		asUTF16(byteOrderMark+"一🚓", binary.BigEndian):           "一🚓",
		asUTF16(byteOrderMark+"一🚓", binary.LittleEndian):        "一🚓",
	},
	refuses: map[string]because{
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR": unreadable("UTF-8"),
		"a=1\nb=\x01":                         unreadable("UTF-8"),
		"name=Zo\xeb \x93\x80\x94\r\n":        unreadable("CSV UTF-8"),
		byteOrderMark + "Zo\xeb":              unreadable("UTF-8"),
		asUTF16("a=1", binary.LittleEndian):   unreadable("UTF-8"),
	},
	within: func(text string) bool {
		return utf8.ValidString(text) && !strings.ContainsAny(text, "\r\x00")
	},
	write: func(text string) string { return asUTF16(byteOrderMark+text, binary.BigEndian) },
}

func TestFile(t *testing.T) { files.test(t) }
func FuzzFile(f *testing.F) { files.fuzz(f) }
