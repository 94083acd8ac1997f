package standin

// Trouble is a fault of the gateway.
type Trouble struct {
	kind  troubleKind
	code  int
	early bool
}

type troubleKind int

const (
	drop troubleKind = iota + 1
	closing
	silence
	reconnect
	invalidSession
	resumableSession
)

// The kinds of Trouble, with CloseWith. A session can be resumed after all but
// InvalidSession, and then gets the events that it missed.
var (
	Drop             = Trouble{kind: drop}             // the connection is cut
	Silence          = Trouble{kind: silence}          // it stays open, and nothing more is sent
	Reconnect        = Trouble{kind: reconnect}        // op 7
	InvalidSession   = Trouble{kind: invalidSession}   // op 9, false
	ResumableSession = Trouble{kind: resumableSession} // op 9, true
)

// CloseWith closes with a code. 4004, 4007 and those from 4009 up end the session.
func CloseWith(code int) Trouble { return Trouble{kind: closing, code: code} }

// BeforeHello makes trouble that is given to DisruptNext come in place of Hello.
func (t Trouble) BeforeHello() Trouble {
	t.early = true
	return t
}

// Disrupt causes trouble on every open connection, now.
func (s *Server) Disrupt(t Trouble) {
	s.change(func() {
		for l := range s.gateway.links {
			s.gateway.cause(l, t)
		}
	})
}

// DisruptNext queues one trouble for each coming connection. It comes in
// answer to Identify or Resume, unless it is BeforeHello.
func (s *Server) DisruptNext(troubles ...Trouble) {
	s.change(func() { s.gateway.trouble = append(s.gateway.trouble, troubles...) })
}

func (g *gateway) cause(l *link, t Trouble) {
	switch t.kind {
	case drop:
		l.mute = true
		_ = l.socket.Close()
	case closing:
		l.send(frame{closeCode: t.code})
		if t.code == 4004 || t.code == 4007 || t.code >= 4009 {
			g.endSession(l)
		}
	case silence:
		l.mute = true
	case reconnect:
		l.send(frame{Op: opReconnect})
	case invalidSession:
		l.send(frame{Op: opInvalidSession, Data: false})
		g.endSession(l)
	case resumableSession:
		l.send(frame{Op: opInvalidSession, Data: true})
	}
	l.trouble = Trouble{}
	l.detach()
}
