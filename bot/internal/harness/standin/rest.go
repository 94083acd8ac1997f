package standin

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	apiPath           = "/api/v10"
	requestsPerSecond = 50
	maxRequestBytes   = 25 << 20
)

// Route is a kind of request.
type Route string

// The routes.
const (
	Send     Route = "send"     // a new message in a guild
	Edit     Route = "edit"     // an edit or deletion with the bot's token
	Callback Route = "callback" // the first answer to an interaction
	FollowUp Route = "followup" // any later use of an interaction's token
	DM       Route = "dm"       // opening a DM, or a new message in one
	History  Route = "history"  // reading a channel or its messages
	Lookup   Route = "lookup"   // reading a guild, its emoji or a member
	Register Route = "register" // the commands
	Connect  Route = "connect"  // the gateway's address and the bot's identity
)

// Request is one REST call by the bot.
type Request struct {
	Route  Route
	Method string
	Path   string // after /api/v10
	Query  string
	Body   []byte // the JSON, without files
	At     time.Time
	// Status is Discord's answer. It is 0 until the request has taken effect
	// or been refused, and stays 0 if it was dropped.
	Status int
}

// call is a request being served.
type call struct {
	Request
	http    *http.Request
	header  http.Header     // of the response
	files   map[string]File // by the n of files[n]
	channel *Channel        // named by the path
	action  *Action         // named by the path's token
}

// endpoint runs under the server's lock. A nil result is a 204.
type endpoint func(*call) (any, *apiError)

// Requests lists the bot's finished REST calls, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clip(s.requests)
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	handle := func(route Route, method, path string, run endpoint) {
		mux.HandleFunc(method+" "+apiPath+path, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, route, run) })
	}
	handle(Connect, "GET", "/gateway", s.gateway.getAddress)
	handle(Connect, "GET", "/gateway/bot", s.gateway.getAddress)
	handle(Connect, "GET", "/users/@me", s.app.getBot)
	handle(Connect, "GET", "/applications/@me", s.app.get)
	handle(Connect, "GET", "/oauth2/applications/@me", s.app.get)
	handle(Register, "GET", "/applications/"+BotID+"/commands", s.app.getCommands)
	handle(Register, "PUT", "/applications/"+BotID+"/commands", s.app.putCommands)
	handle(Lookup, "GET", "/guilds/{guild}", directory{s}.getGuild)
	handle(Lookup, "GET", "/guilds/{guild}/emojis", directory{s}.getEmoji)
	handle(Lookup, "GET", "/guilds/{guild}/members/{user}", directory{s}.getMember)
	handle(DM, "POST", "/users/@me/channels", s.openDM)
	handle(History, "GET", "/channels/{channel}", s.getChannel)
	handle(History, "GET", "/channels/{channel}/messages", s.getHistory)
	handle(History, "GET", "/channels/{channel}/messages/{message}", s.getMessage)
	handle(Send, "POST", "/channels/{channel}/messages", s.sendMessage)
	handle(Edit, "PATCH", "/channels/{channel}/messages/{message}", s.editMessage)
	handle(Edit, "DELETE", "/channels/{channel}/messages/{message}", s.deleteMessage)
	handle(Callback, "POST", "/interactions/{id}/{token}/callback", s.callback)
	handle(FollowUp, "POST", "/webhooks/"+BotID+"/{token}", s.followUp)
	for _, method := range []string{"GET", "PATCH", "DELETE"} {
		handle(FollowUp, method, "/webhooks/"+BotID+"/{token}/messages/{message}", s.webhookMessage)
	}
	mux.HandleFunc("GET "+filesPath, s.serveFile)
	for _, path := range []string{gatewayPath, resumePath} {
		mux.HandleFunc("GET "+path, s.gateway.serve)
		mux.HandleFunc("GET "+path+"/", s.gateway.serve)
	}
	mux.HandleFunc(apiPath+"/", s.serveUnknown)
	mux.HandleFunc("/api/", s.serveUnknown)
	return mux
}

func (s *Server) serveUnknown(w http.ResponseWriter, r *http.Request) {
	s.change(func() { s.violate("%s %s: no such route", r.Method, r.URL.Path) })
	outcome{http.StatusNotFound, refuse(0, 0, "404: Not Found")}.write(w)
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, route Route, run endpoint) {
	c := &call{http: r, header: w.Header(), Request: Request{Route: route, Method: r.Method, Path: strings.TrimPrefix(r.URL.Path, apiPath), Query: r.URL.RawQuery, At: time.Now()}}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxRequestBytes+1))
	if err != nil {
		panic(http.ErrAbortHandler) // The bot hung up in mid-request.
	}
	if refused := c.unpack(body); refused != nil {
		run = func(*call) (any, *apiError) { return nil, refused }
	}
	if s.config.Inspect != nil {
		if err := s.config.Inspect(c.Request); err != nil {
			s.change(func() { s.violate("%s: %v", route, err) })
		}
	}
	fault, hook := s.arrive(c)
	result := s.perform(c, run, fault, hook)
	s.finish(c)
	if result.status == 0 {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Date", s.config.Now().UTC().Format(http.TimeFormat))
	result.write(w)
}

// arrive looks up what the path names, and what is to go wrong.
func (s *Server) arrive(c *call) (Fault, Hook) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.channel = s.channels[c.http.PathValue("channel")]
	c.action, _ = s.actions.Get(c.http.PathValue("token"))
	if c.Route == Send && c.channel != nil && c.channel.recipient != nil {
		c.Route, c.action = DM, c.channel.recipient.said
	}
	fault := s.nextFault(c)
	if fault.Kind != 0 && c.action != nil {
		c.action.disturbed = true
	}
	return fault, s.hook
}

func (s *Server) finish(c *call) {
	s.change(func() {
		if !s.config.Forget {
			s.requests = append(s.requests, c.Request)
		}
		if c.action != nil {
			c.action.attempts++
		}
	})
}

// apply gives the request its effect.
func (s *Server) apply(c *call, run endpoint) outcome {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.touch()
	var result any
	refused := s.admit(c)
	if refused == nil {
		if s.config.RateLimit && !c.byInteraction() && s.second.count(c.At) > requestsPerSecond {
			s.violate("%s: more than %d requests a second", c.Route, requestsPerSecond)
			return limited(s.second.ends.Sub(c.At), true)
		}
		if wait, hammered := s.routeLimits.take(c); wait > 0 {
			if hammered {
				s.violate("%s: a route's limit was ignored", c.Route)
			}
			return limited(wait, false)
		}
		result, refused = run(c)
	}
	switch {
	case refused != nil:
		if refused.breach != "" {
			s.violate("%s: %s (%d)", c.Route, refused.breach, refused.Code)
		}
		return outcome{refused.status, refused}
	case result == nil:
		return outcome{status: http.StatusNoContent}
	}
	return outcome{http.StatusOK, result}
}

func (c *call) byInteraction() bool { return c.Route == Callback || c.Route == FollowUp }

func (s *Server) admit(c *call) *apiError {
	if agent := c.http.UserAgent(); !strings.HasPrefix(agent, "DiscordBot (") {
		return refuse(http.StatusForbidden, 40333, "internal network error").blame("User-Agent is %q", agent)
	}
	if c.byInteraction() || c.Path == "/gateway" {
		return nil
	}
	if c.http.Header.Get("Authorization") != "Bot "+s.config.Token || s.gateway.revoked {
		return refuse(http.StatusUnauthorized, 0, "401: Unauthorized")
	}
	switch {
	case c.http.PathValue("channel") == "":
		return nil
	case c.channel == nil || c.channel.gone():
		return unknownChannel()
	case c.channel.hidden():
		return missingAccess()
	}
	return nil
}

// outcome is what a call is answered with. With no status the connection is cut,
// and a string body is sent as HTML.
type outcome struct {
	status int
	body   any
}

func (o outcome) write(w http.ResponseWriter) {
	if limit, ok := o.body.(rateLimit); ok {
		limit.setHeaders(w.Header())
	}
	switch body := o.body.(type) {
	case nil:
		w.WriteHeader(o.status)
	case string:
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(o.status)
		_, _ = io.WriteString(w, body)
	default:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(o.status)
		_ = json.NewEncoder(w).Encode(body)
	}
}
