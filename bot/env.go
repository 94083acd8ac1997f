package bot

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/jehu/jehu/bot/internal/text/typed"
)

// ownSetting finds Jehu's settings, each with its value as it is written.
var ownSetting = regexp.MustCompile(`(?m)^[\pZ\t]*(?:export[\pZ\t]+)?((?:JEHU|DISCORD)_\w+)[\pZ\t]*[=:][\pZ\t]*('|"[^"]*|.*?(?:[\pZ\t]#|$))`)

// notLiteral finds what a shell would fill in or unescape: $NAME, %NAME%, a
// leading ~, an escaped space, and a backslash in double quotes. godotenv reads
// these in its own way, which could lead to another database without a sign.
var notLiteral = regexp.MustCompile(`\$|%[A-Za-z_]\w+%|^"?~|\\ |^".*\\`)

// LoadEnv sets the environment variables that a .env file gives and that are
// not set already. The file may be missing. No error quotes it, since it holds the token.
func LoadEnv(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	data, err = typed.File(data)
	if err != nil {
		return fmt.Errorf("%s can't be read as text: save it as UTF-8", path)
	}
	text := string(data) + "\n" // Without a line end, godotenv passes over a last line that is no setting.
	for _, found := range ownSetting.FindAllStringSubmatch(text, -1) {
		if name := found[1]; os.Getenv(name) == "" && notLiteral.MatchString(found[2]) {
			return fmt.Errorf("%s: variables, ~ and escapes are not filled in: write the whole of %s out, in single quotes, as %[2]s='...'", path, name)
		}
	}
	values, err := godotenv.Unmarshal(text)
	if err != nil {
		return fmt.Errorf("%s, line %d: write each setting as NAME=value, and close its quotes", path, soundLines(text)+1)
	}
	for name, value := range values {
		if err := os.Setenv(name, cmp.Or(os.Getenv(name), value)); err != nil {
			return fmt.Errorf("%s: write each setting as NAME=value", path)
		}
	}
	return nil
}

// soundLines is how many lines, from the first, godotenv can read.
func soundLines(text string) int {
	lines := slices.Collect(strings.Lines(text))
	for n := len(lines); n > 0; n-- {
		if _, err := godotenv.Unmarshal(strings.Join(lines[:n], "")); err == nil {
			return n
		}
	}
	return 0
}
