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

	"github.com/jehu/jehu/bot/internal/standin"
)

func (s *stage) person(name string) *standin.User {
	name = strings.ToLower(name)
	if _, known := s.people[name]; !known {
		s.people[name] = nil
	}
	return s.discord.User(name)
}

// guildOf splits GUILD/CHANNEL, whose guild is optional.
func (s *stage) guildOf(name string) (*standin.Guild, string) {
	if guild, channel, ok := strings.Cut(name, "/"); ok {
		return s.discord.Guild(guild), channel
	}
	return s.discord.Guild("home"), name
}

func (s *stage) channelNamed(name string) *standin.Channel {
	name = strings.TrimPrefix(name, "#")
	if s.channels[name] == nil {
		guild, channel := s.guildOf(name)
		s.channels[name] = guild.Channel(channel)
	}
	return s.channels[name]
}

func (s *stage) in(l line) error {
	if s.inDM = l.args[0] == "dm"; !s.inDM {
		s.channel = s.channelNamed(l.args[0])
	}
	return nil
}

func (s *stage) thread(l line) error {
	name := strings.TrimPrefix(l.args[0], "#")
	s.channels[name] = s.channelNamed(l.args[1]).Thread(name)
	return s.in(l)
}

func (s *stage) privateThread(l line) error {
	name := strings.TrimPrefix(l.args[0], "#")
	s.channels[name] = s.channelNamed(l.args[1]).PrivateThread(name)
	return s.in(l)
}

func (s *stage) voice(l line) error {
	name := strings.TrimPrefix(l.args[0], "#")
	guild, channel := s.guildOf(name)
	s.channels[name] = guild.Voice(channel)
	return s.in(l)
}

func (s *stage) post(l line) error {
	name := strings.TrimPrefix(l.args[1], "#")
	guild, forum := s.guildOf(name)
	s.channels[name] = guild.Forum(forum)
	return s.thread(l)
}

func (s *stage) inThread(change func(*standin.Channel)) func() error {
	return func() error {
		if s.channel.Parent == nil {
			return fmt.Errorf("#%s is not a thread", s.channel.Name)
		}
		change(s.channel)
		return nil
	}
}

// installed goes to a channel, and gives its server that much of the app.
func (s *stage) installed(install standin.Install) func(line) error {
	return func(l line) error {
		guild := s.channelNamed(l.args[0]).Guild
		if guild == nil || !strings.Contains(l.args[0], "/") {
			return fmt.Errorf("%q is not GUILD/CHANNEL", l.args[0])
		}
		guild.SetInstall(install)
		return s.in(l)
	}
}

func (s *stage) amongPeople(open func(*standin.Server, string) *standin.Channel) func(line) error {
	return func(l line) error {
		s.channels[l.args[0]] = open(s.discord, l.args[0])
		return s.in(l)
	}
}

func (s *stage) addBot() error {
	if s.channel.Guild == nil {
		return fmt.Errorf("no bot can join %s", s.channel.Name)
	}
	s.channel.Guild.SetInstall(standin.WithBot)
	s.channel.AddBot()
	return nil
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
	if err = errors.Join(err, spanErr); err == nil {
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

func (s *stage) permit(change func(*standin.Channel, standin.Permission)) func(line) error {
	return func(l line) error {
		name := strings.Join(l.args, " ")
		permission, ok := map[string]standin.Permission{
			"viewchannel":           standin.ViewChannel,
			"sendmessages":          standin.SendMessages,
			"sendmessagesinthreads": standin.SendMessagesInThreads,
			"connect":               standin.ConnectToVoice,
			"embedlinks":            standin.EmbedLinks,
			"attachfiles":           standin.AttachFiles,
			"readmessagehistory":    standin.ReadMessageHistory,
		}[strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(name))]
		if !ok {
			return fmt.Errorf("%q is not a permission", name)
		}
		change(s.channel, permission)
		return nil
	}
}

func (s *stage) deleteCard() error {
	card, ok := s.newestCard()
	if !ok {
		return errors.New("there is no card")
	}
	s.channel.DeleteMessage(card.ID)
	return nil
}

func (s *stage) advance(l line) error {
	span, err := parseSpan(l.args[0], s.props.time())
	if err != nil || span < 0 {
		return fmt.Errorf("%q is neither a duration such as 1d12h nor a later time", l.args[0])
	}
	s.begin()
	s.props.with(func() { s.props.now = s.props.now.Add(span) })
	s.transcript.add("It is now " + s.props.time().Format(timeLayout))
	return s.settle()
}

func (s *stage) skew(l line) error {
	ahead, err := parseSpan(l.args[0], s.props.time())
	if err != nil {
		return fmt.Errorf("%q is not a duration such as 10m or -2h", l.args[0])
	}
	s.begin()
	s.props.with(func() { s.props.skew = ahead })
	s.transcript.add("The host's clock says " + s.props.hostTime().Format(timeLayout))
	return s.settle()
}

func parseSpan(text string, now time.Time) (time.Duration, error) {
	if until, err := time.Parse(time.RFC3339, text); err == nil {
		return until.Sub(now), nil
	}
	days, rest, ok := strings.Cut(text, "d")
	if !ok {
		return time.ParseDuration(text)
	}
	asHours, daysErr := time.ParseDuration(days + "h")
	more, restErr := time.ParseDuration(cmp.Or(rest, "0"))
	if strings.HasPrefix(days, "-") {
		more = -more
	}
	return 24*asHours + more, errors.Join(daysErr, restErr)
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
	if f.Times, err = positive(cmp.Or(args[2], "1")); err == nil {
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
