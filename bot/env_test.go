package bot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// loadDatabaseSetting returns the JEHU_DB that a .env file in the working directory gives.
func loadDatabaseSetting(t *testing.T, file string) (string, error) {
	t.Helper()
	for name, value := range map[string]string{"JEHU_DB": "", "DATA": "", "OTHER": "", "HOME": "/home/mia", "APPDATA": `C:\Users\Mia`} {
		t.Setenv(name, value)
	}
	if err := os.WriteFile(".env", []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	err := LoadEnv(".env")
	return os.Getenv("JEHU_DB"), err
}

func TestAPathInDotEnvIsReadAsTheHostMeantIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for file, want := range map[string]string{
		"JEHU_DB=$HOME/jehu.db":                        "/home/mia/jehu.db",
		`export JEHU_DB="${HOME}/jehu.db" # mine`:      "/home/mia/jehu.db",
		"JEHU_DB = ~/jehu.db":                          "/home/mia/jehu.db",
		"DATA=~/data\nJEHU_DB=$DATA/jehu.db":           "/home/mia/data/jehu.db",
		"JEHU_DB=${DATA:-/srv}/jehu.db":                "/srv/jehu.db",
		"JEHU_DB='$HOME/jehu.db'":                      "$HOME/jehu.db",
		`JEHU_DB=/srv/my\ races/\$1.db`:                "/srv/my races/$1.db",
		`JEHU_DB=C:\$Data\new\races.db`:                `C:\$Data\new\races.db`,
		`JEHU_DB="C:\new\races.db"`:                    `C:\new\races.db`,
		`JEHU_DB="C:\\new\\races.db"`:                  `C:\new\races.db`,
		`JEHU_DB=\\nas\d$\jehu.db`:                     `\\nas\d$\jehu.db`,
		`JEHU_DB=%APPDATA%\jehu.db`:                    `C:\Users\Mia\jehu.db`,
		"OTHER=pa$sword\nJEHU_DB=a.db":                 "a.db",
		"OTHER=\"two\nlines \\\" long\"\nJEHU_DB=a.db": "a.db",
	} {
		if got, err := loadDatabaseSetting(t, file); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", file, got, err, want)
		}
	}
}

func TestAVariableThatIsNotSetStopsTheStart(t *testing.T) {
	t.Chdir(t.TempDir())
	got, err := loadDatabaseSetting(t, "# Jehu\nJEHU_DB=$DATA/jehu.db")
	if got != "" || err == nil || !strings.HasPrefix(err.Error(), ".env, line 2: JEHU_DB uses a variable that is not set") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestADatabaseUnderALiteralTildeStaysInUse(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("~", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join("~", "jehu.db"), []byte("tables"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := loadDatabaseSetting(t, "JEHU_DB=~/jehu.db"); err != nil || got != "~/jehu.db" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestALineInsideAQuotedValueIsNoSetting(t *testing.T) {
	t.Chdir(t.TempDir())
	for file, want := range map[string]string{
		"OTHER=\"c2Vj\ncmV0cw==\"\nJEHU_DB=a.db":    "c2Vj\ncmV0cw==",
		"JEHU_DB=a.db\nOTHER='one\nJEHU_DB=b.db\n'": "one\nJEHU_DB=b.db\n",
	} {
		if database, err := loadDatabaseSetting(t, file); err != nil || database != "a.db" || os.Getenv("OTHER") != want {
			t.Errorf("%q gives %q and %q, %v", file, database, os.Getenv("OTHER"), err)
		}
	}
	for file, want := range map[string]string{
		"OTHER=\"two\nlines\"\nnot a setting!\n": ".env, line 3: ",
		"DATA=1\nOTHER=\"open\nJEHU_DB=a.db\n":   ".env, line 2: ",
	} {
		if _, err := loadDatabaseSetting(t, file); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", file, err, want)
		}
	}
}
