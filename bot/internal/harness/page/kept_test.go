package page_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jehu/jehu/bot"
	"github.com/jehu/jehu/bot/internal/harness/standin"
	"github.com/jehu/jehu/store"
)

func TestAKeptGameGoesOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my games", "night #1?.db")
	s := tryOn(t, path)
	heat, den := s.thread("dom", "Heat 1", false), s.thread("mia", "The den", true)
	s.slash("mia", heat, "/race name:Canyon length:30")
	s.press("dom", heat, "Join")
	s.press("letty", heat, "Join")
	s.press("mia", heat, "Start")
	s.slash("dom", heat, "/spend points:1")
	s.slash("letty", heat, "/spend points:1")
	picture := s.get("/as/han/files/" + s.untilIn("han", heat, hasFile).lastFile()).body
	s.untilIn("han", heat, awaiting(2))
	s.slash("dom", heat, "/spend points:2 narration:Sealed before the stop.")
	s.act("han", `{"kind":"say","dm":true,"text":"remember me"}`)
	before, lobby := s.untilIn("han", heat, awaiting(1)), s.look("han", "").public()
	places := s.look("mia", "").Places
	if err := bot.Try(t.Context(), bot.TryConfig{Database: path}); !errors.Is(err, store.ErrInUse) {
		t.Errorf("two runs at once: %v", err)
	}
	s.stop()

	s = tryOn(t, path)
	after := s.look("han", heat)
	if got := s.look("mia", "").Places; !reflect.DeepEqual(got, places) || len(got) != 4 {
		t.Errorf("the places were %v, and are %v", places, got)
	}
	if s.look("han", den).In == den {
		t.Error("the private thread came back public")
	}
	if !reflect.DeepEqual(after.Awaited, before.Awaited) || len(after.Channel) != len(before.Channel) {
		t.Errorf("the race was %+v, and is %+v", before, after)
	}
	if len(after.DM) == 0 || after.DM[0].Content != "remember me" {
		t.Errorf("Han's DMs are %v", after.DM)
	}
	if s.get("/as/han/files/"+after.lastFile()).body != picture {
		t.Error("the reveal's picture has changed")
	}
	if got := s.look("han", "").public(); len(got.Channel) != len(lobby.Channel) || !reflect.DeepEqual(got.Awaited, lobby.Awaited) {
		t.Errorf("the first channel was %+v, and is %+v", lobby, got)
	}
	s.press("mia", "", "Start")
	s.until("mia", awaiting(3))
	s.slash("letty", heat, "/spend points:2")
	s.untilIn("han", heat, func(v view) bool {
		return slices.ContainsFunc(v.Channel, func(m shown) bool { return strings.Contains(m.Content, "Sealed before the stop") })
	})
}

func TestAKeptGameIsGivenNoNewLobby(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.db")
	s := tryOn(t, path)
	s.slash("mia", "", "/scene end")
	s.until("mia", awaiting(0))
	s.stop()
	if got := tryOn(t, path).look("mia", ""); len(got.Awaited) > 0 {
		t.Errorf("a scene is open: %+v", got)
	}
}

func TestAKeptFileThatARealBotHasSinceUsedIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), bot.DefaultDatabase)
	tryOn(t, path).stop()

	discord, err := standin.Start(standin.Config{AnswerWithin: patience})
	if err != nil {
		t.Fatal(err)
	}
	defer discord.Close()
	running, stop := context.WithTimeout(t.Context(), patience)
	defer stop()
	stopped := make(chan error)
	go func() {
		stopped <- bot.Run(running, bot.Config{Token: discord.Token(), APIURL: discord.URL(), Database: path})
	}()
	if err := discord.WaitReady(running); err != nil {
		t.Fatal(err)
	}
	race, err := discord.User("ana").In(discord.Guild("club").Channel("races")).Slash("/race")
	if err == nil {
		_, err = race.Wait(running)
	}
	stop()
	if err := errors.Join(err, <-stopped); err != nil {
		t.Fatal(err)
	}

	brief, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	if err := bot.Try(brief, bot.TryConfig{Database: path}); err == nil || !strings.Contains(err.Error(), "a real bot") {
		t.Errorf("got %v", err)
	}
	released, err := store.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	_ = released.Close()
}

func TestAFileThatTryDidNotMakeIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	bots, err := store.Open(t.Context(), filepath.Join(dir, "jehu.db"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(
		bots.Close(), os.WriteFile(filepath.Join(dir, "notes"), bytes.Repeat([]byte("notes "), 99), 0o600), os.WriteFile(filepath.Join(dir, "empty"), nil, 0o600),
		os.Mkdir(filepath.Join(dir, "folder"), 0o700), os.Symlink("jehu.db", filepath.Join(dir, "link")),
	); err != nil {
		t.Fatal(err)
	}
	contents := func() map[string]string {
		found := map[string]string{}
		names, _ := filepath.Glob(filepath.Join(dir, "*"))
		for _, name := range names {
			data, _ := os.ReadFile(name) // A folder has none.
			found[name] = string(data)
		}
		return found
	}
	before := contents()
	for _, name := range []string{"jehu.db", "notes", "empty", "folder", "link"} {
		if err := bot.Try(t.Context(), bot.TryConfig{Database: filepath.Join(dir, name)}); err == nil || !strings.Contains(err.Error(), "not made by jehu try") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if !reflect.DeepEqual(contents(), before) {
		t.Error("a refused file, or its folder, has changed")
	}
}
