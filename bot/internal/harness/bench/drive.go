//go:build linux

package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// start runs the bot again, on the same database, once it has stopped or been killed.
func (s *subject) start() error {
	process, err := s.Start(s.ctx)
	if err == nil {
		s.Process = process
	}
	return err
}

// stopToPad stops the bot cleanly, and rewrites its database.
func (s *subject) stopToPad(pad func(*sql.Tx) error) error {
	code := s.Stop()
	if code != 0 {
		return errors.New(s.Output())
	}
	return rewrite(s.Database(), pad)
}

// ask runs a command, and waits for its whole answer, which may be a refusal.
func (s *subject) ask(person standin.Client, command string) error {
	return s.answer(person.Slash(command))
}

func (s *subject) answer(action *standin.Action, err error) error {
	if err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(s.ctx, 2*time.Minute)
	defer cancel()
	if _, err := action.Wait(waiting); err != nil {
		return fmt.Errorf("%s: %w", action.Did, err)
	}
	return program.Until(waiting, func() bool {
		return !slices.ContainsFunc(action.Reply().Messages, func(m standin.Message) bool { return m.Loading })
	})
}
