package page

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/harness/page/kept"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	maxThreads    = 100
	maxThreadName = 100 // as on Discord
)

// place is a channel or a thread, as it is listed for someone who can see it.
type place struct {
	named
	Parent string `json:"parent,omitempty"`
	// Members are the ids of those in a private thread.
	Members []string `json:"members,omitempty"`
}

// places lists what a user can see, with each channel's threads after it.
func (room *Room) places(user *standin.User) (seen []place) {
	room.mu.Lock()
	defer room.mu.Unlock()
	for _, channel := range room.listedChannels() {
		seen = append(seen, place{named: named{channel.ID, channel.Name}})
		for _, t := range room.threads {
			if t.Parent == channel.ID && (t.Members == nil || slices.Contains(t.Members, user.ID)) {
				seen = append(seen, place{named{t.ID, t.Name}, t.Parent, t.Members})
			}
		}
	}
	return seen
}

func (room *Room) listedChannels() []*standin.Channel {
	channels := slices.Clone(room.Channels)
	for _, a := range room.Adventures {
		if len(a.Channel.Messages()) > 0 {
			channels = append(channels, a.Channel)
		}
	}
	return channels
}

// enter returns a channel or a thread by its id, or nil if the user can't see
// it. No id is the first channel.
func (room *Room) enter(user *standin.User, id string) *standin.Channel {
	if id == "" {
		return room.Channels[0]
	}
	listed := slices.ContainsFunc(room.places(user), func(p place) bool { return p.ID == id })
	if !listed && !slices.ContainsFunc(room.Adventures, func(a Adventure) bool { return a.Channel.ID == id }) {
		return nil
	}
	return room.Discord.ChannelByID(id)
}

// Restore brings back the threads and messages of earlier runs.
func (room *Room) Restore(ctx context.Context) (err error) {
	room.threads, err = room.Kept.Threads(ctx)
	if err != nil {
		return err
	}
	for _, t := range room.threads {
		parent := room.Discord.ChannelByID(t.Parent)
		if parent == nil {
			return fmt.Errorf("the thread %q has no channel", t.Name)
		}
		threadOf(parent, t).AddBot()
	}
	for _, person := range room.People {
		person.DM()
	}
	return room.Kept.Restore(ctx, room.Discord)
}

func threadOf(parent *standin.Channel, t kept.Thread) *standin.Channel {
	if t.Members != nil {
		return parent.PrivateThread(t.Name)
	}
	return parent.Thread(t.Name)
}

// startThread makes a thread in the client's channel, or beside the client's
// thread, and returns its id. The bot is in it from the start.
func (room *Room) startThread(ctx context.Context, client standin.Client, name string, private bool, guests []string) (id string, err error) {
	parent, t := client.Channel, kept.Thread{Name: strings.Join(strings.Fields(name), " ")}
	if parent.Parent != nil {
		parent = parent.Parent
	}
	t.Parent = parent.ID
	if private {
		t.Members, err = room.withGuests([]string{client.User.ID}, guests)
		if err != nil {
			return "", err
		}
	}
	room.mu.Lock()
	defer room.mu.Unlock()
	switch {
	case parent.Guild == nil:
		return "", errors.New("a DM has no threads")
	case t.Name == "" || utf8.RuneCountInString(t.Name) > maxThreadName:
		return "", refuse("page.thread_name_length", maxThreadName)
	case len(room.threads) >= maxThreads:
		return "", refuse("page.too_many_threads", maxThreads)
	case slices.ContainsFunc(room.threads, func(o kept.Thread) bool { return o.Parent == t.Parent && o.Name == t.Name }):
		return "", refuse("page.thread_taken", parent.Name)
	}
	thread := threadOf(parent, t)
	t.ID = thread.ID
	if err := room.Kept.SaveThread(ctx, t); err != nil {
		return "", err
	}
	room.threads = append(room.threads, t)
	thread.AddBot() // This also wakes every view.
	return t.ID, nil
}

// invite adds people to a private thread.
func (room *Room) invite(ctx context.Context, thread *standin.Channel, guests []string) (err error) {
	room.mu.Lock()
	defer room.mu.Unlock()
	at := slices.IndexFunc(room.threads, func(t kept.Thread) bool { return t.ID == thread.ID && t.Members != nil })
	if at < 0 {
		return errors.New("only a private thread takes invitations")
	}
	t := room.threads[at]
	t.Members, err = room.withGuests(slices.Clone(t.Members), guests)
	if err != nil {
		return err
	}
	if err := room.Kept.SaveThread(ctx, t); err != nil {
		return err
	}
	room.threads[at] = t
	thread.AddBot() // to wake every view
	return nil
}

func (room *Room) withGuests(members, guests []string) ([]string, error) {
	for _, id := range guests {
		if !slices.ContainsFunc(room.People, func(p *standin.User) bool { return p.ID == id }) {
			return nil, errors.New("only those who are here can be invited")
		}
		if !slices.Contains(members, id) {
			members = append(members, id)
		}
	}
	return members, nil
}
