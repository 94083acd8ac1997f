package discord

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

const maxRedirects = 5

// Fetch downloads an attachment of at most maxBytes. Every error is a refusal.
func (c *Client) Fetch(ctx context.Context, a chat.Attachment, maxBytes int) ([]byte, error) {
	tooLarge := refusal.Limit.Say("fetch.too_large", a.Name, byteSize(maxBytes))
	foreign := refusal.Forbidden.Say("fetch.foreign", a.Name)
	lost := func(cause string) error {
		c.log.Warn("an attachment was not downloaded", "error", cause)
		return refusal.Unreadable.Say("fetch.failed", a.Name)
	}
	if a.Size > maxBytes {
		return nil, tooLarge
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.URL, nil)
	if err != nil || !mayFetch(request.URL, c.api) {
		return nil, foreign
	}
	request.Header.Set("User-Agent", c.rest.UserAgent)
	client := http.Client{Transport: c.transport, Timeout: c.timing.Request, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if !mayFetch(next.URL, c.api) {
			return foreign
		}
		if len(via) > maxRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := client.Do(request)
	if refusal.As(err) != nil {
		return nil, foreign
	} else if err != nil {
		return nil, lost(networkCause(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, lost(fmt.Sprint("status ", response.StatusCode))
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(maxBytes)+1))
	if err != nil {
		return nil, lost(networkCause(err))
	}
	if len(data) > maxBytes {
		return nil, tooLarge
	}
	return data, nil
}

// mayFetch allows Discord's CDN over https, and the API's own host and port.
func mayFetch(u, api *url.URL) bool {
	if u.User != nil {
		return false
	}
	switch strings.ToLower(u.Host) {
	case strings.ToLower(api.Host):
		return u.Scheme == api.Scheme
	case "cdn.discordapp.com", "media.discordapp.net":
		return u.Scheme == "https"
	}
	return false
}

func byteSize(n int) words.Phrase {
	unit := 0
	units := []string{"bytes", "KiB", "MiB"}
	for ; unit < len(units)-1 && n >= 1024 && n%1024 == 0; unit++ {
		n /= 1024
	}
	return words.Literal(fmt.Sprint(n, " ", units[unit]))
}
