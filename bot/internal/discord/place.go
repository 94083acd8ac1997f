package discord

import (
	"cmp"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// channel is the part of an interaction that says where it came from.
type channel struct {
	ID     chat.ChannelID        `json:"id"`
	Type   discordgo.ChannelType `json:"type"`
	Name   string                `json:"name"`
	Parent chat.ChannelID        `json:"parent_id"` // a category, unless this is a thread
	Thread struct {
		Locked bool `json:"locked"`
	} `json:"thread_metadata"`
}

func (c channel) isThread() bool {
	return c.Type == discordgo.ChannelTypeGuildNewsThread || c.Type == discordgo.ChannelTypeGuildPublicThread || c.Type == discordgo.ChannelTypeGuildPrivateThread
}

func (c channel) isForum() bool {
	const media discordgo.ChannelType = 16 // which discordgo lacks
	return c.Type == discordgo.ChannelTypeGuildForum || c.Type == media
}

// foreign reports whether only a user's own install reaches the place. Outside a
// server, any sign of other people counts, since a DM is trusted with secrets.
func (in *interaction) foreign() bool {
	if in.Guild != "" {
		return in.Installs.Server == "" && in.Installs.User != ""
	}
	return in.Context > inBotDM || in.Channel.Type == discordgo.ChannelTypeGroupDM || in.Member.User.ID != ""
}

func (in *interaction) place() chat.Place {
	p := chat.Place{
		Guild: in.Guild, Channel: cmp.Or(in.ChannelID, in.Channel.ID), Name: in.Channel.Name,
		Locale: in.GuildLocale, Private: in.Channel.Type == discordgo.ChannelTypeGuildPrivateThread, Foreign: in.foreign(),
	}
	send, sendName := uint64(discordgo.PermissionSendMessages), "Send Messages"
	if in.Channel.isThread() {
		p.Parent, p.Locked = in.Channel.Parent, in.Channel.Thread.Locked
		send, sendName = discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"
	}
	rights, known := permissions(in.AppPermissions)
	if p.DM() || p.Foreign || !known || rights&discordgo.PermissionAdministrator != 0 {
		return p
	}
	if rights&discordgo.PermissionViewChannel == 0 {
		p.Missing = append(p.Missing, "View Channel")
	}
	voice := in.Channel.Type == discordgo.ChannelTypeGuildVoice || in.Channel.Type == discordgo.ChannelTypeGuildStageVoice
	if voice && rights&discordgo.PermissionVoiceConnect == 0 {
		p.Missing = append(p.Missing, "Connect")
	}
	if rights&send == 0 {
		p.Missing = append(p.Missing, sendName)
	}
	return p
}

// permissions reads the low 64 bits of a set that Discord may grow past them.
// strconv would answer an overflow with every bit set, Administrator too.
func permissions(decimal string) (bits uint64, ok bool) {
	for _, digit := range decimal {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		bits = bits*10 + uint64(digit-'0')
	}
	return bits, decimal != ""
}
