package discord

import (
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func TestALocalAPIMayNameOnlyALocalGateway(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		api, gateway string
		allowed      bool
	}{
		{"http://127.0.0.1:1", "ws://127.0.0.1:2/gateway", true},
		{"http://localhost", "ws://[::1]:2", true},
		{"https://api.example", "wss://gateway.example", true},
		{"http://127.0.0.1:1", "wss://gateway.example", false},
		{"http://[::1]:1", "ws://localhost.example", false},
		{"http://LOCALHOST", "ws://192.0.2.1", false},
		{"https://api.example", "https://gateway.example", false},
		{"https://api.example", "", false},
	} {
		if _, err := gatewayURL(c.gateway, must(url.Parse(c.api))); (err == nil) != c.allowed {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

// Discord's own gateway is wss, and the stand-in's is not.
func TestTheGatewayWorksOverTLSAndThroughAProxy(t *testing.T) {
	t.Parallel()
	for _, proxied := range []bool{false, true} {
		var secured *httptest.Server
		r := newRig(t, setup{front: planning(func() (int, string) {
			return http.StatusOK, `{"url":"` + strings.Replace(secured.URL, "https", "wss", 1) + `/gateway"}`
		})})
		secured = httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: r.gatewayHost()}))
		t.Cleanup(secured.Close)
		r.transport.TLSClientConfig = secured.Client().Transport.(*http.Transport).TLSClientConfig

		logins := make(chan string, 1)
		proxy := must(url.Parse(serve(t, func(w http.ResponseWriter, req *http.Request) {
			logins <- req.Header.Get("Proxy-Authorization")
			far := must(net.Dial("tcp", secured.Listener.Addr().String()))
			defer far.Close()
			near, _, _ := http.NewResponseController(w).Hijack()
			defer near.Close()
			_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
			go func() { _, _ = io.Copy(far, near) }()
			_, _ = io.Copy(near, far)
		})))
		proxy.User = url.UserPassword("a", "b")
		r.transport.Proxy = func(req *http.Request) (*url.URL, error) {
			if proxied && req.URL.Scheme == "https" {
				return proxy, nil
			}
			return nil, nil
		}

		r.listen()
		r.until("connected", r.Connected)
		r.done(r.dom.Slash("/spend"))
		r.discord.Disrupt(standin.CloseWith(4004))
		<-r.stopped
		says(t, r.err, "Reset Token")
		if proxied {
			equal(t, <-logins, "Basic YTpi")
		}
	}
}

// It is not parallel, since it takes over the standard logger.
func TestResumesGoWhereReadySaysAndDiscordgoLogsNothing(t *testing.T) {
	var standard logBuffer
	log.SetOutput(&standard)
	defer log.SetOutput(os.Stderr)

	visits := make(chan string, 100)
	var gateway string
	gateway = "ws" + strings.TrimPrefix(serve(t, func(w http.ResponseWriter, req *http.Request) {
		conn := must(new(websocket.Upgrader).Upgrade(w, req, nil))
		defer conn.Close()
		say := func(frame string) { _ = conn.WriteMessage(websocket.TextMessage, []byte(frame)) }
		say(`{"op":10,"d":{"heartbeat_interval":45000}}`)
		_, login, _ := conn.ReadMessage()
		visits <- req.URL.String() + " " + string(login[:min(len(login), 7)])
		if req.URL.Path == "/first" {
			say(`{"op":0,"s":1,"t":"READY","d":{"session_id":"s","resume_gateway_url":"` + gateway + `/again"}}`)
			say(`{"op":0,"s":2,"t":"INTERACTION_CREATE","d":{"type":5,"data":{"components":[{"type":18}]}}}`)
			say(`{"op":0,"s":3,"t":"NEWS","d":"` + secret + `"}`)
			say(secret)
			err := conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(4000, ""))
			for err == nil {
				_, _, err = conn.ReadMessage()
			}
			if websocket.IsCloseError(err, websocket.CloseNormalClosure) {
				t.Error("the session was ended before it was resumed")
			}
		}
	}), "http")
	r := newRig(t, setup{front: planning(func() (int, string) { return http.StatusOK, `{"url":"` + gateway + `/first"}` })})
	r.listen()
	equal(t, <-visits, `/first?encoding=json&v=10 {"op":2`)
	equal(t, <-visits, `/again?encoding=json&v=10 {"op":6`)
	r.untilLogged("ignored an interaction", 1)
	equal(t, take(r, &r.requests), nil)
	equal(t, standard.String(), "")
}
