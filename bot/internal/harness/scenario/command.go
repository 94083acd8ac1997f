package scenario

import (
	"errors"
	"fmt"
	"math"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// line is a command's arguments, and whether it had a leading !.
type line struct {
	args []string
	not  bool
}

type command struct {
	run         func(line) error
	least, most int // arguments
	negatable   bool
}

const many = math.MaxInt

func (s *stage) commands() map[string]command {
	bare := func(run func() error) command { return command{run: func(line) error { return run() }} }
	person := func(change func(*standin.User)) command {
		return command{func(l line) error { change(s.person(l.args[0])); return nil }, 1, 1, false}
	}
	return map[string]command{
		"as":        {s.as, 2, many, true},
		"release":   {s.release, 0, 2, false},
		"advance":   {s.advance, 1, 1, false},
		"skew":      {s.skew, 1, 1, false},
		"stop":      bare(s.stop),
		"start":     bare(s.start),
		"restart":   bare(s.restart),
		"reconnect": bare(s.reconnect),
		"settle":    bare(func() error { s.begin(); return s.settle() }),
		"finish":    bare(s.finish),

		"in":             {s.in, 1, 1, false},
		"thread":         {s.thread((*standin.Channel).Thread), 2, 2, false},
		"private-thread": {s.thread((*standin.Channel).PrivateThread), 2, 2, false},
		"voice":          {s.voice, 1, 1, false},
		"add-bot":        bare(s.addBot),
		"foreign":        {s.installed(standin.NotInstalled), 1, 1, false},
		"commands-only":  {s.installed(standin.CommandsOnly), 1, 1, false},
		"group-dm":       {s.amongPeople((*standin.Server).GroupDM), 1, 1, false},
		"friends-dm":     {s.amongPeople((*standin.Server).FriendsDM), 1, 1, false},
		"user-installs":  {s.userInstalls, 0, 0, true},
		"locale":         {s.locale, 2, 2, false},
		"server-locale":  {s.serverLocale, 1, 1, false},
		"limit-routes":   {s.limitRoutes, 2, 2, false},
		"remove-bot":     bare(s.inThread((*standin.Channel).RemoveBot)),
		"post":           {s.post, 2, 2, false},
		"manager":        {s.manager, 1, 1, true},
		"nick":           {s.nick, 2, many, false},
		"close-dms":      person((*standin.User).CloseDMs),
		"open-dms":       person((*standin.User).OpenDMs),
		"deny":           {s.permit((*standin.Channel).Deny), 1, many, false},
		"allow":          {s.permit((*standin.Channel).Allow), 1, many, false},
		"archive":        bare(s.inThread((*standin.Channel).Archive)),
		"lock":           bare(s.inThread((*standin.Channel).Lock)),
		"unlock":         bare(s.inThread((*standin.Channel).Unlock)),
		"delete-channel": bare(s.withEvent((*standin.Channel).Delete)),
		"kick-bot":       bare(s.withEvent(func(c *standin.Channel) { c.Guild.SetInstall(standin.NotInstalled) })),
		"outage":         bare(s.withEvent(func(c *standin.Channel) { c.Guild.Outage() })),
		"delete-card":    bare(s.deleteCard),
		"dice":           {s.dice, 1, many, false},
		"fault":          {s.fault, 1, 3, false},
		"write":          {chatter{s}.write, 2, many, false},
		"webhook":        {chatter{s}.webhook, 2, many, false},
		"emoji":          {chatter{s}.emoji, 1, 1, false},
		"image":          {darkroom{s}.image, 3, 3, false},
		"download":       {s.download, 1, 2, false},

		"reply":    {s.reply, 1, 1, true},
		"private":  {s.private, 1, 1, true},
		"refused":  {s.refused, 1, 1, false},
		"public":   {s.public, 1, 2, true},
		"said":     {s.said, 1, 2, true},
		"card":     {s.card, 1, 1, true},
		"dms":      {s.dms, 2, 3, true},
		"sees":     {s.sees, 2, 3, true},
		"shows":    {s.shows, 2, 3, true},
		"pinged":   {s.pinged, 0, many, false},
		"picture":  {s.picture, 1, 2, true},
		"painted":  {darkroom{s}.painted, 1, 1, true},
		"database": {s.database, 1, 1, true},
		"logged":   {s.logged, 1, 1, true},
	}
}

// do runs one command, and adds what it brought about to the transcript.
func (s *stage) do(name string, l line) error {
	c, ok := s.commands()[name]
	switch {
	case !ok:
		return fmt.Errorf("unknown command %q", name)
	case l.not && !c.negatable:
		return fmt.Errorf("%s cannot be negated", name)
	case len(l.args) < c.least || len(l.args) > c.most:
		return fmt.Errorf("%s can't take %d arguments: a regexp with spaces needs single quotes", name, len(l.args))
	}
	err := c.run(l)
	s.transcribe()
	return errors.Join(s.check(), err)
}
