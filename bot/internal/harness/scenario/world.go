package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func (s *stage) person(name string) *standin.User {
	name = strings.ToLower(name)
	if _, known := s.people[name]; !known {
		s.people[name] = nil
	}
	return s.discord.User(name)
}

func (s *stage) userInstalls(l line) error {
	s.discord.Application().Configure(func(settings *standin.Settings) { settings.UserInstalls = !l.not })
	return nil
}

func checkLocale(locale string) error {
	if !slices.Contains(standin.Locales, locale) {
		return fmt.Errorf("%q is not one of Discord's locales", locale)
	}
	return nil
}

func (s *stage) locale(l line) error {
	s.person(l.args[0]).SetLocale(l.args[1])
	return checkLocale(l.args[1])
}

func (s *stage) serverLocale(l line) error {
	if s.channel.Guild == nil {
		return fmt.Errorf("%s is in no server", s.channel.Name)
	}
	s.channel.Guild.SetLocale(l.args[0])
	return checkLocale(l.args[0])
}

func (s *stage) limitRoutes(l line) error {
	requests, err := positive(l.args[0])
	span, spanErr := time.ParseDuration(l.args[1])
	err = errors.Join(err, spanErr)
	if err == nil {
		s.discord.LimitRoutes(requests, span)
	}
	return err
}

func (s *stage) manager(l line) error {
	s.person(l.args[0]).SetManager(!l.not)
	return nil
}

func (s *stage) nick(l line) error {
	s.person(l.args[0]).SetNick(strings.Join(l.args[1:], " "))
	return nil
}

func (s *stage) deleteCard() error {
	card, ok := s.newestCard()
	if !ok {
		return errors.New("there is no card")
	}
	s.channel.DeleteMessage(card.ID)
	return nil
}

func positive(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%q is not a number from 1 up", text)
	}
	return n, nil
}

func (s *stage) dice(l line) error {
	for _, arg := range l.args {
		face, err := positive(arg)
		if err != nil {
			return err
		}
		s.props.with(func() { s.props.dice = append(s.props.dice, face) })
	}
	return nil
}

func (s *stage) fault(l line) (err error) {
	if len(l.args) == 1 && l.args[0] == "clear" {
		return s.clearFaults()
	}
	args := append(l.args, "", "")
	f := standin.Fault{Route: standin.Route(args[0]), Kind: map[string]standin.FaultKind{
		"502": standin.BadGateway, "502-after": standin.BadGatewayAfter,
		"429": standin.Limited, "429-global": standin.LimitedGlobally, "429-bare": standin.LimitedBare, "429-html": standin.LimitedHTML,
		"403": standin.Forbidden, "rejected": standin.Rejected, "switched-off": standin.SwitchedOff,
		"lost": standin.LostReply, "dropped": standin.Dropped, "hang": standin.Hang,
	}[args[1]]}
	if f.Kind == 0 {
		return fmt.Errorf("%q is not a kind of fault", args[1])
	}
	switch f.Route {
	case standin.Send, standin.Edit, standin.Callback, standin.FollowUp, standin.DM, standin.History, standin.Lookup:
	default:
		return fmt.Errorf("%q is not a route", f.Route)
	}
	f.Times, err = positive(cmp.Or(args[2], "1"))
	if err == nil {
		s.discord.Inject(f)
	}
	return err
}

func (s *stage) clearFaults() error {
	if unused := s.discord.ClearFaults(); unused > 0 {
		return fmt.Errorf("%d of the faults met no request", unused)
	}
	return nil
}

func (s *stage) download(l line) error {
	if s.last == nil {
		return errNoReply
	}
	for _, m := range s.last.Reply().Messages {
		for _, file := range m.Files {
			if file.Name == l.args[0] {
				return os.WriteFile(filepath.Join(s.dir, l.args[len(l.args)-1]), file.Data, 0o600)
			}
		}
	}
	return fmt.Errorf("the last reply has no file %q", l.args[0])
}
