package bot

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/joho/godotenv"

	"github.com/jehu/jehu/bot/internal/typed"
)

// LoadEnv sets the environment variables that a .env file gives and that are
// not set already. The file may be missing, or saved in any usual encoding.
func LoadEnv(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	text, err := typed.File(data)
	if err != nil {
		return fmt.Errorf("%s is not a text file: save it as UTF-8", path)
	}
	values, err := godotenv.UnmarshalBytes(text)
	if err != nil {
		// The parser's own error quotes the file, which holds the token.
		return fmt.Errorf("%s, line %d: write each setting as NAME=value", path, firstBadLine(text))
	}
	for name, value := range values {
		if os.Getenv(name) == "" && name != "" {
			if err := os.Setenv(name, value); err != nil {
				return fmt.Errorf("%s: a setting's name or value has a character that none can have", path)
			}
		}
	}
	return nil
}

func firstBadLine(text []byte) int {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if _, err := godotenv.UnmarshalBytes(line); err != nil {
			break
		}
	}
	return number
}
