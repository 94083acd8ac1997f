package scenario

import (
	"fmt"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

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
	s.inDM = l.args[0] == "dm"
	if !s.inDM {
		s.channel = s.channelNamed(l.args[0])
	}
	return nil
}

func (s *stage) thread(open func(parent *standin.Channel, name string) *standin.Channel) func(line) error {
	return func(l line) error {
		name := strings.TrimPrefix(l.args[0], "#")
		s.channels[name] = open(s.channelNamed(l.args[1]), name)
		return s.in(l)
	}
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
	return s.thread((*standin.Channel).Thread)(l)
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

// withEvent changes the current channel or its server, and lets the bot deal with
// the event that tells of it.
func (s *stage) withEvent(change func(*standin.Channel)) func() error {
	return func() error {
		if s.channel.Guild == nil {
			return fmt.Errorf("%s is in no server", s.channel.Name)
		}
		change(s.channel)
		if err := s.wait("the bot to read the event", s.discord.Flush); err != nil {
			return err
		}
		return s.settle()
	}
}
