package bot

import (
	"os"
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

func TestAPathInDotEnvIsTakenAsItIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	for file, want := range map[string]string{
		"JEHU_DB = /srv/my races/jehu.db # costs $5":   "/srv/my races/jehu.db",
		`export JEHU_DB="/srv/#1.db" # not in $HOME`:   "/srv/#1.db",
		"JEHU_DB='$HOME/jehu.db'":                      "$HOME/jehu.db",
		"JEHU_DB='~/jehu.db'":                          "~/jehu.db",
		`JEHU_DB=C:\new\RACES~1.db`:                    `C:\new\RACES~1.db`,
		`JEHU_DB='\\nas\d$\new.db'`:                    `\\nas\d$\new.db`,
		"\ufeffJEHU_DB=a.db\r\n":                       "a.db",
		"# JEHU_DB=~/old.db\nJEHU_DB=a.db":             "a.db",
		"OTHER=pa$sword\nJEHU_DB=a.db":                 "a.db",
		"JEHU_DB=\nOTHER=$HOME":                        "",
		"OTHER=\"two\nlines \\\" long\"\nJEHU_DB=a.db": "a.db",
	} {
		if got, err := loadDatabaseSetting(t, file); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", file, got, err, want)
		}
	}
}

func TestAPathThatCouldMeanAnotherFileStopsTheStart(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{
		"JEHU_DB=$HOME/jehu.db", `export JEHU_DB="${HOME}/jehu.db" # mine`, "JEHU_DB = ~/jehu.db", `JEHU_DB: "~/jehu.db"`,
		"DATA=~/data\nJEHU_DB=$DATA/jehu.db", "JEHU_DB=${DATA:-/srv}/jehu.db", "JEHU_DB=$data/jehu.db", `JEHU_DB=$env:APPDATA\jehu.db`,
		`JEHU_DB=/srv/my\ races/jehu.db`, `JEHU_DB=C:\$Data\races.db`, `JEHU_DB="C:\new\races.db"`, `JEHU_DB="C:\\new\\races.db"`,
		`JEHU_DB=%APPDATA%\jehu.db`, `JEHU_DB="/a #b/$HOME"`, "JEHU_DB=a.db\r\nJEHU_DB=~/b.db\r\n", "JEHU_DB=\u00a0~/b.db", "\u00a0JEHU_DB=$HOME/b.db",
	} {
		if got, err := loadDatabaseSetting(t, file); got != "" || err == nil || !strings.Contains(err.Error(), "JEHU_DB='...'") {
			t.Errorf("%q gives %q, %v", file, got, err)
		}
	}
	t.Setenv("JEHU_DB", "/data/jehu.db")
	if err := LoadEnv(".env"); err != nil || os.Getenv("JEHU_DB") != "/data/jehu.db" {
		t.Errorf("with JEHU_DB in the environment, got %q, %v", os.Getenv("JEHU_DB"), err)
	}
}

func TestTheTokenCanComeFromAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"token": "\ufeffBot abc.def\r\n", "empty": "\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if cfg, err := (Config{TokenFile: "token"}).completed(); err != nil || cfg.Token != "abc.def" {
		t.Errorf("got %q, %v", cfg.Token, err)
	}
	for want, cfg := range map[string]Config{
		"unset one":      {TokenFile: "token", Token: "other"},
		"holds no token": {TokenFile: "empty"},
		"can't be read":  {TokenFile: "abc.def"},
	} {
		if _, err := cfg.completed(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "abc.def") {
			t.Errorf("%+v gives %v", cfg, err)
		}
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
