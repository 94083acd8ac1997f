package main

import (
	"errors"
	"strings"
	"testing"
)

func TestTryTakesItsDatabaseOnEitherSideOfTheAddress(t *testing.T) {
	for line, want := range map[string][2]string{
		"":              {},
		":80":           {":80", ""},
		"--db a.db":     {"", "a.db"},
		"--db=a.db :80": {":80", "a.db"},
		":80 --db a.db": {":80", "a.db"},
	} {
		if cfg, err := tryConfig(strings.Fields(line)); err != nil || [2]string{cfg.Address, cfg.Database} != want {
			t.Errorf("%q gave %+v, %v", line, cfg, err)
		}
	}
	for _, line := range []string{"--db", "--db=", "--file a.db", ":80 :81"} {
		if _, err := tryConfig(strings.Fields(line)); !errors.Is(err, errUsage) {
			t.Errorf("%q gave %v", line, err)
		}
	}
}
