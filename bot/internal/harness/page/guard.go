package page

import (
	"cmp"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// policy lets the page load only its own files. Trusted Types, with no policy
// allowed, makes the browser refuse innerHTML and its like.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Listen listens on a loopback address, and refuses any other, since the page
// has no login. A bare port is one of 127.0.0.1, and no address is a free port.
func Listen(address string) (net.Listener, error) {
	typed := address
	address = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(address), "http://"), "/")
	if strings.Trim(address, "0123456789") == "" {
		address = ":" + cmp.Or(address, "0")
	}
	host, port, err := net.SplitHostPort(address)
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if err != nil || !isLoopback(host) {
		return nil, fmt.Errorf("%q is not a loopback address with a port: the page has no login, so give one such as 127.0.0.1:8080, or none", typed)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("%w: give another port, or none to have a free one chosen", err)
	}
	return listener, nil
}

// isLoopback looks nothing up, because whoever owns a name can point it here.
func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// guard keeps out other sites that the visitor has open. The Host's port is
// not compared with the listener's, so that a forwarded port works.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "this page is served only as localhost or a loopback address", http.StatusForbidden)
		case fromElsewhere(r):
			http.Error(w, "this page answers no other site", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// keyed keeps out the machine's other users, who can reach its loopback address
// too. A cookie would not do, since browsers send it to every port of a host.
func (room *Room) keyed(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if room.Key != "" && subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("key")), []byte(room.Key)) != 1 {
			http.Error(w, "open the whole link that jehu try printed this time, with its key", http.StatusForbidden)
			return
		}
		next(w, r)
	}
}

// fromElsewhere reports whether another site made a request. It covers reads
// too, which http.CrossOriginProtection lets by. A
// link to the page itself may be followed from anywhere.
func fromElsewhere(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return true
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	return r.URL.Path != "/" || r.Header.Get("Sec-Fetch-Dest") != "document"
}
