package discord

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// The first bytes of websocket frames, and the longest close frame.
const (
	textFrame     = 0x81
	closeFrame    = 0x88
	maxCloseFrame = 127
)

// How discordgo's messages begin.
const (
	heartbeat = `{"op":1,`
	identify  = `{"op":2,`
)

// socket is the connection under a session's websocket. It watches the frames
// for what discordgo hides or gets wrong:
//
//   - the code that Discord closed with, which discordgo drops;
//   - discordgo's close after an error, which would end the session;
//   - its instant identify after op 9, which would pass by the gate;
//   - its identify where a resume is due, which only the old session could send;
//   - a heartbeat with no answer, which it takes minutes to notice.
type socket struct {
	net.Conn
	silence time.Duration
	resume  []byte      // if set, it is sent in place of the identify
	leaving atomic.Bool // the session is meant to end

	ready     chan struct{} // closed at READY or RESUMED
	down      chan struct{} // closed when no more will be read
	markReady func()

	mu          sync.Mutex
	mayIdentify bool
	awaiting    bool   // an answer to a heartbeat
	tail        []byte // the last bytes read
	cause       string // why it is down
	invalid     bool   // the session can't be resumed
}

func newSocket(resume []byte, silence time.Duration) *socket {
	s := &socket{
		mayIdentify: true, resume: resume, silence: silence,
		ready: make(chan struct{}), down: make(chan struct{}),
	}
	s.markReady = sync.OnceFunc(func() { close(s.ready) })
	return s
}

func (s *socket) attach(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Conn = conn
	if s.cause != "" {
		conn.Close()
	}
}

// cut drops the connection without a close frame, which leaves the session
// resumable. The first cause stands.
func (s *socket) cut(cause string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cause != "" {
		return
	}
	s.cause = cause
	if s.Conn != nil {
		s.Conn.Close()
	}
	close(s.down)
}

func (s *socket) Close() error {
	s.cut("the connection was closed")
	return nil
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	s.mu.Lock()
	s.tail = append(s.tail, p[max(0, n-maxCloseFrame):n]...)
	s.tail = append(s.tail[:0], s.tail[max(0, len(s.tail)-maxCloseFrame):]...)
	if s.awaiting && n > 0 {
		s.awaiting = false
		_ = s.SetReadDeadline(time.Time{}) // it fails only once closed
	}
	s.mu.Unlock()
	if err != nil {
		s.cut(networkCause(err))
	}
	return n, err
}

// Write takes one whole frame. A failure shows as the next Read's: if both
// failed, discordgo would close twice, the second time on a new connection.
func (s *socket) Write(frame []byte) (int, error) {
	closing := len(frame) > 0 && frame[0] == closeFrame
	op, size := opcode(frame), len(frame)
	if op == identify && s.resume != nil {
		frame = newTextFrame(s.resume)
	}
	switch {
	case closing && !s.leaving.Load():
		s.cut("the gateway closed, or asked for a new connection")
	case !s.permit(op):
		s.cut("the gateway called the session invalid")
	default:
		if _, err := s.Conn.Write(frame); err != nil {
			s.cut(networkCause(err))
		} else if closing {
			s.cut("the bot is stopping")
		}
	}
	return size, nil
}

func (s *socket) permit(op string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch op {
	case heartbeat:
		if !s.awaiting {
			s.awaiting = true
			_ = s.SetReadDeadline(time.Now().Add(s.silence)) // it fails only once closed
		}
	case identify:
		if !s.mayIdentify {
			s.invalid = !bytes.Contains(s.tail, []byte(`"d":true`))
			return false
		}
		s.mayIdentify = false
	}
	return true
}

// newTextFrame is a client's frame for text of less than 64 KiB.
func newTextFrame(text []byte) []byte {
	const masked, twoBytes = 0x80, 126
	frame := []byte{textFrame, masked | byte(min(len(text), twoBytes))}
	if len(text) >= twoBytes {
		frame = binary.BigEndian.AppendUint16(frame, uint16(len(text)))
	}
	var mask [4]byte
	rand.Read(mask[:])
	frame = append(frame, mask[:]...)
	for i, b := range text {
		frame = append(frame, b^mask[i%len(mask)])
	}
	return frame
}

// opcode unmasks the start of a client's text frame, where discordgo puts op.
func opcode(frame []byte) string {
	const maskSize = 4
	var start [len(heartbeat)]byte
	if len(frame) < 2+maskSize+len(start) || frame[0] != textFrame {
		return ""
	}
	masked := frame[2:]
	if frame[1]&0x7f == 126 { // the length follows, in two bytes
		masked = frame[4:]
	}
	for i := range start {
		start[i] = masked[maskSize+i] ^ masked[i%maskSize]
	}
	return string(start[:])
}

func (s *socket) ending() ending {
	s.mu.Lock()
	defer s.mu.Unlock()
	code := closeCode(s.tail)
	const badSequence, timedOut = 4007, 4009
	return ending{cause: s.cause, code: code, resumable: !s.invalid && code != badSequence && code != timedOut}
}

// closeCode finds a close frame at the very end of what was read. JSON can't
// pass for one, since a code's first byte is a control character.
func closeCode(tail []byte) int {
	for i := 0; i+4 <= len(tail); i++ {
		if tail[i] == closeFrame && int(tail[i+1]) == len(tail)-i-2 && tail[i+2] < ' ' {
			return int(binary.BigEndian.Uint16(tail[i+2:]))
		}
	}
	return 0
}
