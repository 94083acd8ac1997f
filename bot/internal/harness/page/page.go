// Package page serves a stand-in Discord to a browser on the same machine: a few
// channels, their threads, and the DMs of a few people, any of whom the visitor can be.
//
// It relays messages and controls, and knows none of the games' rules. What a
// person can't see on the stand-in is never sent to a browser acting as them.
package page

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/page/kept"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

//go:embed web
var web embed.FS

// Room is what the page shows.
type Room struct {
	Discord *standin.Server
	// Channels and People are offered in this order, and the visitor begins
	// with the first of each.
	Channels []*standin.Channel
	People   []*standin.User
	// Adventures are offered on the first screen.
	Adventures []Adventure
	// Table tells how the game stands in a channel or a thread.
	Table func(ctx context.Context, channel string) (Table, error)
	// Kept is where threads are saved, and Lasts says that it outlives this run.
	Kept  *kept.File
	Lasts bool
	// Key, if set, must be in the query of every request that reads or plays the game.
	Key string

	uploading sync.Mutex // so that one upload at a time is read into memory

	mu      sync.Mutex
	threads []kept.Thread
	// locales has the one that each person's app was last set to, by their id.
	locales map[string]string
}

// Adventure is a starter, with a channel of its own that is listed once it has been played in.
type Adventure struct {
	// Title is the campaign's name, and the Channel's name is the starter's.
	Title   string
	Channel *standin.Channel
}

// Table is what everyone may know of a game. People are given by id.
type Table struct {
	GMs []string
	// Turns are in order of urgency.
	Turns []Turn
}

// Turn is someone who must act.
type Turn struct {
	User string
	// Answers picks out, by its custom id, a control of the message to act on.
	Answers func(control string) bool
	// Begins picks out the control of that message to press first, if one stands out.
	Begins func(control string) bool
	// NeedsMessage says that the turn counts only once that message is posted.
	NeedsMessage bool
}

// Serve serves the page until ctx ends, and closes the listener.
func (room *Room) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: room.handler(), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return fmt.Errorf("serving the page: %w", err)
	}
	return nil
}

func (room *Room) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, web, "web/index.html") })
	mux.Handle("GET /web/{file}", http.FileServerFS(web))
	mux.Handle("GET /room", room.keyed(room.describe))
	mux.Handle("GET /as/{person}/view", room.as(room.view))
	mux.Handle("GET /as/{person}/files/{id}", room.as(room.download))
	mux.Handle("PUT /as/{person}/uploads/{name}", room.as(room.upload))
	mux.Handle("POST /as/{person}/act", room.as(room.act))
	return guard(mux)
}

// as hands a handler the person whom the path names.
func (room *Room) as(serve func(http.ResponseWriter, *http.Request, *standin.User)) http.HandlerFunc {
	return room.keyed(func(w http.ResponseWriter, r *http.Request) {
		for _, person := range room.People {
			if strings.EqualFold(person.Name, r.PathValue("person")) {
				serve(w, r, person)
				return
			}
		}
		http.Error(w, "nobody here has that name", http.StatusNotFound)
	})
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // It fails only when the browser has gone.
}
