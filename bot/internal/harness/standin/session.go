package standin

import (
	"slices"
	"time"
)

const (
	guildsIntent         = 1 << 0
	directMessagesIntent = 1 << 12
	privilegedIntents    = 1<<1 | 1<<8 | 1<<15
	knownIntents         = 1<<26 - 1

	day = 24 * time.Hour
	// replayLimit is how many events a session keeps at least, for a Resume.
	replayLimit = 2048
)

// GatewayStats counts what the bot has done on the gateway.
type GatewayStats struct {
	Connections, Identifies, Resumes, Heartbeats int
	Open                                         int // connections now
	Intents                                      int // of the last Identify
}

// login is an Identify or a Resume.
type login struct {
	Token   string  `json:"token"`
	Intents *int    `json:"intents"`
	Shard   *[2]int `json:"shard"`
	Session string  `json:"session_id"`
	Seq     int     `json:"seq"`
}

// session outlives its link, and gathers events until it is resumed or replaced.
type session struct {
	id      string
	shard   int
	intents int
	seq     int
	sent    []frame
	link    *link
}

// Gateway returns the counts so far.
func (s *Server) Gateway() GatewayStats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.gateway.stats
	stats.Open = len(s.gateway.links)
	return stats
}

// Online reports whether every shard is connected and receiving events.
func (s *Server) Online() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for shard := range max(1, s.gateway.shards) {
		if session := s.gateway.sessions[shard]; session == nil || !session.live() {
			return false
		}
	}
	return true
}

// Shard is the shard, out of the recommended count, that gets the guild's events.
func (g *Guild) Shard() int { return shardOf(idValue(g.ID), g.server.config.Shards) }

func shardOf(guild uint64, shards int) int { return int(guild >> 22 % uint64(max(1, shards))) }

func (s *session) live() bool { return s.link != nil && !s.link.mute }

func (s *session) dispatch(name string, data any) {
	s.seq++
	f := frame{Op: opDispatch, Seq: s.seq, Name: name, Data: data}
	s.sent = append(s.sent, f)
	if len(s.sent) > 2*replayLimit {
		s.sent = slices.Delete(s.sent, 0, replayLimit)
	}
	if s.link != nil {
		s.link.send(f)
	}
}

// dispatch reports whether a session took the event, and could send it at once.
func (g *gateway) dispatch(e event) (queued, live bool) {
	session := g.sessions[shardOf(e.guild, g.shards)]
	if session == nil || session.intents&e.intent != e.intent {
		return false, false
	}
	session.dispatch(e.name, e.data)
	return true, session.live()
}

func (g *gateway) identifiesLeft() int {
	if now := g.server.config.Now(); now.Sub(g.dayStart) >= day {
		g.dayStart, g.today = now, 0
	}
	return max(0, g.server.config.Identifies-g.today)
}

func (g *gateway) identify(l *link, in login) {
	shard, intents := valueOr(in.Shard, [2]int{0, 1}), valueOr(in.Intents, -1)
	left, gap := g.identifiesLeft(), time.Since(g.lastIdentify)
	g.today++
	g.stats.Identifies++
	g.stats.Intents = intents
	switch {
	case left == 0:
		g.revoked = true
		g.breach(l, 4004, "the day's identifies ran out, so the token is reset")
	case intents&^knownIntents != 0:
		g.breach(l, 4013, "the intents are missing or unknown")
	case intents&privilegedIntents != 0:
		g.breach(l, 4014, "a privileged intent")
	case shard[0] < 0 || shard[0] >= shard[1]:
		g.breach(l, 4010, "an invalid shard")
	case shard[1] < g.server.config.Shards:
		g.breach(l, 4011, "fewer shards than recommended")
	case gap < g.server.config.IdentifyGap:
		g.server.violate("gateway: identifies came too close together")
		g.cause(l, InvalidSession)
	case l.trouble != Trouble{}:
		g.cause(l, l.trouble)
	default:
		g.lastIdentify, g.shards = time.Now(), shard[1]
		l.session = &session{id: "session-" + g.server.nextID(), shard: shard[0], intents: intents, link: l}
		g.sessions[shard[0]] = l.session
		l.session.dispatch("READY", g.ready(l.session.id, shard))
		for _, guild := range g.server.guilds {
			if guild.install == WithBot && shardOf(idValue(guild.ID), shard[1]) == shard[0] {
				g.dispatch(guild.created())
			}
		}
	}
}

func (g *gateway) ready(session string, shard [2]int) object {
	guilds := []object{}
	for _, guild := range g.server.guilds {
		if guild.install == WithBot && shardOf(idValue(guild.ID), shard[1]) == shard[0] {
			guilds = append(guilds, object{"id": guild.ID, "unavailable": true})
		}
	}
	return object{
		"v": 10, "user": g.server.users[BotID].json(), "application": object{"id": BotID, "flags": 0}, "guilds": guilds,
		"session_id": session, "shard": shard, "resume_gateway_url": "ws://" + g.server.host + resumePath,
	}
}

func (g *gateway) resume(l *link, in login) {
	var found *session
	for _, session := range g.sessions {
		if session.id == in.Session {
			found = session
		}
	}
	switch {
	case found == nil || in.Seq < found.seq-len(found.sent):
		g.cause(l, InvalidSession)
		return
	case in.Seq > found.seq:
		g.breach(l, 4007, "resumed from an event that was never sent")
		return
	case found.link != nil:
		g.cause(found.link, Drop)
	}
	l.session, found.link = found, l
	if l.trouble != (Trouble{}) {
		g.cause(l, l.trouble)
		return
	}
	g.stats.Resumes++
	for _, f := range found.sent {
		if f.Seq > in.Seq {
			l.send(f)
		}
	}
	found.dispatch("RESUMED", object{})
}

func (g *gateway) endSession(l *link) {
	if l.session != nil && g.sessions[l.session.shard] == l.session {
		delete(g.sessions, l.session.shard)
	}
}
