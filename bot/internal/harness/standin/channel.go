package standin

import "slices"

// Permission is a set of Discord's permission bits.
type Permission uint64

// The permissions that the bot starts with.
const (
	ViewChannel           Permission = 1 << 10
	SendMessages          Permission = 1 << 11
	EmbedLinks            Permission = 1 << 14
	AttachFiles           Permission = 1 << 15
	ReadMessageHistory    Permission = 1 << 16
	ConnectToVoice        Permission = 1 << 20
	SendMessagesInThreads Permission = 1 << 38
)

const (
	manageServer Permission = 1 << 5
	useCommands  Permission = 1 << 31
	invited                 = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadMessageHistory | SendMessagesInThreads
)

// Discord's channel types.
const (
	textChannel   = 0
	dmChannel     = 1
	voiceChannel  = 2
	groupDM       = 3
	threadChannel = 11
	privateThread = 12
	forumChannel  = 15
)

// GroupDM finds or makes a group DM, which everyone is in but the bot.
func (s *Server) GroupDM(name string) *Channel { return s.privateChannel(name, groupDM) }

// FriendsDM finds or makes a DM between people.
func (s *Server) FriendsDM(name string) *Channel { return s.privateChannel(name, dmChannel) }

func (s *Server) privateChannel(name string, kind int) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.channel(&Channel{ID: stableID("people " + name), Name: name, kind: kind})
}

// IsBotDM reports whether the channel is someone's DM with the bot.
func (c *Channel) IsBotDM() bool { return c.recipient != nil }

// foreign reports whether only a user's own install reaches the channel.
func (c *Channel) foreign() bool {
	return c.recipient == nil && (c.Guild == nil || c.Guild.install == NotInstalled)
}

// Channel is a text or voice channel, forum, thread, forum post or DM.
type Channel struct {
	ID     string
	Name   string
	Guild  *Guild   // nil for a DM
	Parent *Channel // of a thread or forum post

	server    *Server
	kind      int
	recipient *User
	denied    Permission
	archived  bool
	locked    bool
	deleted   bool
	joined    bool            // the bot is in this private thread
	members   map[string]bool // the ids of the people who are in it
	messages  []*Message      // oldest first
	trimAt    int
}

// Channel finds or makes a text channel in the guild "home".
func (s *Server) Channel(name string) *Channel { return s.Guild("home").Channel(name) }

// ChannelByID is nil for an id that no channel has.
func (s *Server) ChannelByID(id string) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.channels[id]
}

// Thread finds or makes a thread of a text channel, or a post of a forum.
func (c *Channel) Thread(name string) *Channel { return c.Guild.add(name, threadChannel, c) }

// PrivateThread finds or makes a thread whose commands reach the bot, though
// it can do nothing else there until AddBot.
func (c *Channel) PrivateThread(name string) *Channel { return c.Guild.add(name, privateThread, c) }

// addMember notes that someone is in a private thread: they have acted there, or the bot has mentioned them.
func (c *Channel) addMember(userID string) {
	if c.members == nil {
		c.members = map[string]bool{}
	}
	c.members[userID] = true
}

// AddBot adds the bot to a private thread, as a mention does.
func (c *Channel) AddBot() { c.server.change(func() { c.joined = true }) }

// RemoveBot undoes AddBot.
func (c *Channel) RemoveBot() { c.server.change(func() { c.joined = false }) }

// hidden reports whether the bot's own token is refused the channel.
func (c *Channel) hidden() bool {
	if c.foreign() || c.Guild != nil && c.Guild.install != WithBot {
		return true
	}
	rights := c.permissions()
	return rights&ViewChannel == 0 || c.kind == privateThread && !c.joined || c.kind == voiceChannel && rights&ConnectToVoice == 0
}

func (s *Server) channel(c *Channel) *Channel {
	if s.channels[c.ID] == nil {
		c.server = s
		s.channels[c.ID] = c
	}
	return s.channels[c.ID]
}

// Deny takes permissions from the bot, here and in the channel's threads.
func (c *Channel) Deny(p Permission) { c.server.change(func() { c.denied |= p }) }

// Allow undoes Deny.
func (c *Channel) Allow(p Permission) { c.server.change(func() { c.denied &^= p }) }

// Archive archives a thread. A new message reopens it, and so does a person's
// action, unless it is locked.
func (c *Channel) Archive() { c.server.change(func() { c.archived = true }) }

// Lock locks a thread: the bot can't send or edit, and buttons are dead.
// Commands still arrive, and can be answered unless it is also archived.
func (c *Channel) Lock() { c.server.change(func() { c.locked = true }) }

// Unlock undoes Lock.
func (c *Channel) Unlock() { c.server.change(func() { c.locked = false }) }

// Delete deletes the channel and its threads. The bot is told of the channel alone.
func (c *Channel) Delete() {
	c.server.change(func() {
		c.deleted = true
		switch {
		case c.Guild == nil || c.Guild.install != WithBot:
		case c.Parent == nil:
			c.server.gateway.dispatch(c.Guild.event("CHANNEL_DELETE", c.json()))
		case c.kind != privateThread || c.joined:
			c.server.gateway.dispatch(c.Guild.event("THREAD_DELETE", object{"id": c.ID, "guild_id": c.Guild.ID, "parent_id": c.Parent.ID, "type": c.kind}))
		}
	})
}

// DeleteMessage deletes a message, as a moderator would.
func (c *Channel) DeleteMessage(id string) { c.server.change(func() { c.remove(id) }) }

// Messages lists what is in the channel now, oldest first, without the
// ephemeral messages.
func (c *Channel) Messages() []Message { return c.SeenBy(c.recipient) }

// SeenBy lists what a user can see in the channel now, oldest first.
func (c *Channel) SeenBy(u *User) []Message {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	var seen []Message
	for _, m := range c.messages {
		if !c.gone() && m.VisibleTo(u) {
			seen = append(seen, *m)
		}
	}
	return seen
}

func (c *Channel) gone() bool { return c.deleted || c.Parent != nil && c.Parent.deleted }

func (c *Channel) permissions() Permission {
	if c.Guild == nil && c.foreign() {
		return EmbedLinks | AttachFiles
	}
	p := invited &^ c.denied
	if c.kind == voiceChannel {
		p |= ConnectToVoice &^ c.denied
	}
	if c.Parent != nil {
		p &^= c.Parent.denied
	}
	return p
}

func (c *Channel) find(id string) *Message {
	for _, m := range slices.Backward(c.messages) {
		if m.ID == id {
			return m
		}
	}
	return nil
}

func (c *Channel) remove(id string) {
	if m := c.find(id); m != nil {
		m.Deleted = true
		c.messages = slices.DeleteFunc(c.messages, func(other *Message) bool { return other == m })
		c.server.note(Entry{Kind: Deleted, Message: *m})
	}
}

// trim forgets old messages, except those that everyone can still press.
func (c *Channel) trim() {
	const keep = 32
	if len(c.messages) < c.trimAt+2*keep {
		return
	}
	oldest := idValue(c.messages[len(c.messages)-keep].ID)
	c.messages = slices.DeleteFunc(c.messages, func(m *Message) bool {
		return idValue(m.ID) < oldest && (m.OnlyFor != "" || len(m.Rows) == 0)
	})
	c.trimAt = len(c.messages)
}

func (s *Server) getChannel(c *call) (any, *apiError) { return c.channel.json(), nil }

// context is the place's number in a command's contexts: a guild, the bot's DM, or any other DM.
func (c *Channel) context() int {
	switch {
	case c.Guild != nil:
		return 0
	case c.recipient != nil:
		return 1
	}
	return 2
}
