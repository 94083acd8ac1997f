package discord

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"
)

// resumeAttempts is how often a session is tried before it is given up.
const resumeAttempts = 5

// shard keeps one gateway connection alive. It replaces discordgo's loop,
// which ignores close codes and can use up a day's identifies in minutes.
type shard struct {
	*Client
	id       int
	gate     *gate
	dispatch func(*discordgo.Event)
	link     *link // nil when there is no session to resume
	resumes  int   // attempts since the link was last up
}

// run returns when ctx ends, or with an error that reconnecting can't mend.
func (s *shard) run(ctx context.Context) error {
	wait, hurried := s.newBackoff(), false
	for {
		end, err := s.connect(ctx)
		if err != nil || ctx.Err() != nil {
			return unlessStopped(ctx, err)
		}
		if err := fatalClose(end.code); err != nil {
			return err
		}
		if end.lasted >= s.timing.Lasted {
			wait.reset()
			hurried = false
		}
		if !end.resumable || s.resumes >= resumeAttempts {
			s.link, s.resumes = nil, 0
		}
		// The first attempt has no pause: Discord asks for a resume every few hours,
		// and a command that arrives meanwhile has only 3 seconds.
		var pause time.Duration
		if s.link == nil || hurried {
			pause = wait.next()
		}
		hurried = true
		s.log.Warn("the gateway is down; reconnecting", "shard", s.id, "cause", end.cause, "close_code", end.code, "resume", s.link != nil, "in", pause)
		if err := sleep(ctx, pause); err != nil {
			return unlessStopped(ctx, err)
		}
	}
}

// connect makes one connection and stays until it ends.
func (s *shard) connect(ctx context.Context) (ending, error) {
	opened := func() {}
	if s.link == nil {
		var address *url.URL
		var err error
		address, opened, err = s.gate.awaitTurn(ctx, s.id)
		if err != nil {
			return ending{}, err
		}
		s.link = s.newLink(address)
	} else {
		s.resumes++
	}
	sock, up := s.link.open(ctx)
	opened()

	var lasted time.Duration
	if up {
		s.resumes = 0
		s.log.Info("the gateway is up", "shard", s.id, "shards", s.gate.shards)
		since := time.Now()
		s.presence.report(true)
		select {
		case <-sock.down:
		case <-ctx.Done():
			s.link.leave(sock)
		}
		s.presence.report(false)
		lasted = time.Since(since)
	}
	end := s.link.finish(sock)
	end.lasted = lasted
	return end, nil
}

func fatalClose(code int) error {
	var advice string
	switch code {
	case 4004:
		return ErrBadToken
	case 4010, 4011:
		advice = "the number of shards is wrong: restart the bot, which then asks Discord for the right one"
	case 4012:
		advice = "this version of its API is no longer served: update Jehu"
	case 4013, 4014:
		advice = "the intents were refused, though Jehu asks for no privileged one: update Jehu, and check any proxy in DISCORD_API_URL"
	default:
		return nil
	}
	return fmt.Errorf("the gateway closed with code %d, because %s", code, advice)
}
