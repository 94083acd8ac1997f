package page

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/page/kept"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// longestPoll keeps a quiet wait shorter than a browser's patience.
const longestPoll = 25 * time.Second

// description is what does not change while the page is open.
type description struct {
	Bot    named   `json:"bot"`
	People []named `json:"people"`
	// Commands are those offered in a "channel" and in a "dm".
	Commands map[string][]standin.Command `json:"commands"`
	Lasts    bool                         `json:"lasts"`
	// Languages begin with English.
	Languages  []language  `json:"languages"`
	Adventures []adventure `json:"adventures"`
}

// adventure has the id and the name of its channel.
type adventure struct {
	named
	Title string `json:"title"`
}

type named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// view is all that one person can see now, from one channel or thread.
type view struct {
	Version uint64  `json:"version"`
	Places  []place `json:"places"`
	// In is the id of the place that Channel, GMs and Awaited are about.
	In      string    `json:"in"`
	Channel []message `json:"channel"`
	DM      []message `json:"dm"`
	GMs     []string  `json:"gms"`
	// Awaited maps each awaited person's id to the message that awaits them.
	Awaited map[string]string `json:"awaited"`
	// Next is the custom id of the control that this person should press on theirs, if one stands out.
	Next string `json:"next,omitempty"`
}

type message struct {
	ID string `json:"id"`
	// Webhook is the name of an author who is a webhook.
	Webhook    string              `json:"webhook,omitempty"`
	Author     string              `json:"author"`
	At         time.Time           `json:"at"`
	Content    string              `json:"content"`
	Rows       []standin.Component `json:"rows,omitempty"`
	Files      []file              `json:"files,omitempty"`
	Private    bool                `json:"private,omitempty"`
	Loading    bool                `json:"loading,omitempty"`
	Edited     bool                `json:"edited,omitempty"`
	Invoker    string              `json:"invoker,omitempty"`
	Invocation string              `json:"invocation,omitempty"`
}

func (room *Room) describe(w http.ResponseWriter, _ *http.Request) {
	d := description{
		Bot:       named{standin.BotID, room.Discord.UserByID(standin.BotID).Name},
		Commands:  map[string][]standin.Command{"channel": room.commandsIn(room.Channels[0]), "dm": room.commandsIn(room.People[0].DM())},
		Lasts:     room.Lasts,
		Languages: languages(),
	}
	for _, person := range room.People {
		d.People = append(d.People, named{person.ID, person.Name})
	}
	for _, a := range room.Adventures {
		d.Adventures = append(d.Adventures, adventure{named{a.Channel.ID, a.Channel.Name}, a.Title})
	}
	writeJSON(w, d)
}

func (room *Room) commandsIn(channel *standin.Channel) []standin.Command {
	return slices.DeleteFunc(slices.Clone(room.Discord.Commands()), func(c standin.Command) bool { return !c.OfferedIn(channel) })
}

// view answers once there is a version other than the query's "since". It is
// of the place that "in" names, or of the first channel if the user can't see that.
func (room *Room) view(w http.ResponseWriter, r *http.Request, user *standin.User) {
	since, _ := strconv.ParseUint(r.FormValue("since"), 10, 64) // Without one, the answer comes at once.
	ctx, cancel := context.WithTimeout(r.Context(), longestPoll)
	defer cancel()
	v := view{Version: room.Discord.Changed(ctx, since)}
	channel := cmp.Or(room.enter(user, r.FormValue("in")), room.Channels[0])
	seen := channel.SeenBy(user)
	// A table that can't be read has no turns, and its commands say what is wrong.
	table, _ := room.Table(r.Context(), channel.ID)
	v.Places, v.In, v.GMs, v.Awaited = room.places(user), channel.ID, append([]string{}, table.GMs...), awaited(seen, table.Turns)
	v.Next = firstControl(seen, v.Awaited[user.ID], user, table.Turns)
	v.Channel, v.DM = show(seen), show(user.DM().SeenBy(user))
	writeJSON(w, v)
}

func show(messages []standin.Message) []message {
	shown := []message{}
	for _, m := range messages[max(0, len(messages)-kept.Scrollback):] {
		shown = append(shown, message{
			ID: m.ID, Author: m.AuthorID, At: m.At, Content: m.Content, Rows: m.Rows, Files: list(m), Webhook: m.Webhook,
			Private: m.Ephemeral, Loading: m.Loading, Edited: m.Edited, Invoker: m.InvokerID, Invocation: m.Invocation,
		})
	}
	return shown
}

// awaited finds each person's most urgent turn, and the newest public message
// that takes it. The message is empty for a turn that has none.
func awaited(messages []standin.Message, turns []Turn) map[string]string {
	by := map[string]string{}
	for _, turn := range slices.Backward(turns) {
		if _, marked := by[turn.User]; !marked && !turn.NeedsMessage {
			by[turn.User] = ""
		}
		for _, m := range slices.Backward(messages) {
			if m.VisibleTo(nil) && slices.ContainsFunc(m.Controls(), func(c standin.Component) bool { return turn.Answers(c.CustomID) }) {
				by[turn.User] = m.ID
				break
			}
		}
	}
	return by
}

// firstControl returns the control of a message with which a user begins their most urgent turn there.
func firstControl(messages []standin.Message, id string, user *standin.User, turns []Turn) string {
	at := slices.IndexFunc(messages, func(m standin.Message) bool { return m.ID == id })
	if at < 0 {
		return ""
	}
	for _, turn := range turns {
		for _, control := range messages[at].Controls() {
			if turn.User == user.ID && turn.Begins(control.CustomID) {
				return control.CustomID
			}
		}
	}
	return ""
}
