package bot

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/jehu/jehu/bot/internal/text/typed"
)

// LoadEnv sets the environment variables that a .env file gives and that are
// not set already. The file may be missing, or saved in any usual encoding.
// Outside single quotes, $NAME, ${NAME}, %NAME% and a leading ~ are filled in.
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
	values, err := readEnv(text)
	if err != nil {
		return fmt.Errorf("%s, %w", path, err)
	}
	// Earlier versions filled in nothing from the environment, and a database
	// may be where that led them.
	if literal, err := godotenv.UnmarshalBytes(text); err == nil && isFile(literal["JEHU_DB"]) && !isFile(values["JEHU_DB"]) {
		values["JEHU_DB"] = literal["JEHU_DB"]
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

func isFile(path string) bool {
	file, err := os.Stat(path)
	return err == nil && file.Mode().IsRegular()
}

var (
	assignment  = regexp.MustCompile(`^\s*(?:export\s+)?([\w.]+)\s*[=:]\s*(['"]?)`)
	windowsPath = regexp.MustCompile(`^(?:[A-Za-z]:|\.{0,2}|~|%\w+%|\$\w+|\$\{\w+\}|[\w-]+)\\[^ $]|^[A-Za-z]:\\`)
	variable    = regexp.MustCompile(`\\[$ ]|\$\{(\w+)(?::?-([^}]*))?\}|\$(?:env:)?([A-Za-z_]\w*)|%([A-Za-z_]\w+)%`)
	// godotenv takes backslashes for escapes, and fills in variables from the
	// file alone. So it is shown noncharacters in place of both.
	mask   = strings.NewReplacer(`\`, "\uFDD0", "$", "\uFDD1")
	unmask = strings.NewReplacer("\uFDD0", `\`, "\uFDD1", "$")
)

// readEnv's errors give a line's number and never its text, which may be the token.
func readEnv(text []byte) (map[string]string, error) {
	values := map[string]string{}
	var rest []byte // what is left to godotenv alone, with blank lines for all else
	for number, entry := range envEntries(string(text)) {
		m := assignment.FindStringSubmatch(entry)
		parsed, err := godotenv.Unmarshal(mask.Replace(entry))
		if m == nil || err != nil {
			rest = append(rest, entry...)
			continue
		}
		name, quote := m[1], m[2]
		value, ok := fillIn(unmask.Replace(parsed[name]), quote, values)
		if ours := strings.HasPrefix(name, "JEHU_") || strings.HasPrefix(name, "DISCORD_"); !ok && ours && os.Getenv(name) == "" {
			return nil, fmt.Errorf("line %d: %s uses a variable that is not set: write it out, or put it in single quotes to keep it as it is", number, name)
		}
		values[name], rest = value, append(rest, strings.Repeat("\n", strings.Count(entry, "\n"))...)
	}
	others, err := godotenv.UnmarshalBytes(rest)
	if err != nil {
		return nil, fmt.Errorf("line %d: write each setting as NAME=value", firstBadLine(rest))
	}
	maps.Copy(values, others)
	return values, nil
}

// envEntries yields each line with its number. A quoted value that runs over
// several lines is one entry.
func envEntries(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		lines := slices.Collect(strings.Lines(text))
		for i := 0; i < len(lines); {
			n := entryLength(lines[i:])
			if !yield(i+1, strings.Join(lines[i:i+n], "")) {
				return
			}
			i += n
		}
	}
}

// entryLength counts the lines of the first entry. A quote that never closes makes one.
func entryLength(lines []string) int {
	parses := func(text string) bool {
		_, err := godotenv.Unmarshal(text)
		return err == nil
	}
	m := assignment.FindStringSubmatch(lines[0])
	if m == nil || m[2] == "" || parses(mask.Replace(lines[0])) {
		return 1
	}
	for i, line := range lines {
		if strings.Contains(line, m[2]) && parses(strings.Join(lines[:i+1], "")) {
			return i + 1
		}
	}
	return 1
}

// fillIn reads a value as a shell would, but leaves a Windows path its
// backslashes. It reports whether every variable was set.
func fillIn(value, quote string, earlier map[string]string) (string, bool) {
	if quote == "'" {
		return value, true
	}
	if quote == `"` && !strings.Contains(strings.ReplaceAll(value, `\\`, ""), `\`) {
		value = strings.ReplaceAll(value, `\\`, `\`)
	}
	windows, ok := windowsPath.MatchString(value), true
	if value == "~" || strings.HasPrefix(value, "~/") || strings.HasPrefix(value, `~\`) {
		value = "${HOME}" + value[1:]
	}
	return variable.ReplaceAllStringFunc(value, func(found string) string {
		if found[0] == '\\' {
			if windows {
				return found
			}
			return found[1:]
		}
		m := variable.FindStringSubmatch(found)
		name := m[1] + m[3] + m[4]
		filled := cmp.Or(os.Getenv(name), earlier[name], m[2])
		if filled == "" && name == "HOME" {
			filled, _ = os.UserHomeDir() // Windows has no HOME; with neither, it is not set
		}
		ok = ok && (filled != "" || strings.HasSuffix(found, "-}"))
		return filled
	}), ok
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
