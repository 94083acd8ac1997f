package discord

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
)

// dialGateway reaches a ws or wss address the way that REST calls go: through
// the same HTTP proxy, if any, and trusting the same certificates.
func dialGateway(ctx context.Context, address *url.URL, like *http.Transport) (net.Conn, error) {
	target := &url.URL{Scheme: "http", Host: address.Host}
	if address.Scheme == "wss" {
		target.Scheme = "https"
	}
	proxy, err := like.Proxy(&http.Request{URL: target})
	if err != nil {
		return nil, err
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", hostPort(cmp.Or(proxy, target)))
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()

	secured := conn
	if proxy != nil {
		secured, err = secure(ctx, secured, proxy, like)
		if err == nil {
			err = tunnel(secured, proxy, hostPort(target))
		}
	}
	if err == nil {
		secured, err = secure(ctx, secured, target, like)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return secured, nil
}

func hostPort(u *url.URL) string {
	port := "80"
	if u.Scheme == "https" {
		port = "443"
	}
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port))
}

func secure(ctx context.Context, conn net.Conn, to *url.URL, like *http.Transport) (net.Conn, error) {
	if to.Scheme != "https" {
		return conn, nil
	}
	config := &tls.Config{ServerName: to.Hostname()}
	if like.TLSClientConfig != nil {
		config.RootCAs = like.TLSClientConfig.RootCAs
	}
	client := tls.Client(conn, config)
	return client, client.HandshakeContext(ctx)
}

func tunnel(conn net.Conn, proxy *url.URL, to string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: to}, Host: to, Header: http.Header{}}
	if proxy.User != nil {
		password, _ := proxy.User.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(proxy.User.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // the body is the tunnel
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return &net.OpError{Op: "proxyconnect", Net: "tcp", Err: fmt.Errorf("status %d", response.StatusCode)}
	}
	return nil
}
