package page

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/standin"
)

const (
	// scrollback is how many of a channel's newest messages the page gets.
	scrollback = 300
	// longestPoll keeps a quiet wait shorter than a browser's patience.
	longestPoll = 25 * time.Second
)

// description is what does not change while the page is open.
type description struct {
	Bot     named    `json:"bot"`
	Channel place    `json:"channel"`
	DM      place    `json:"dm"`
	People  []member `json:"people"`
}

type named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type member struct {
	named
	Role string `json:"role"`
}

type place struct {
	named
	Commands []standin.Command `json:"commands"`
}

// view is all that one person can see now.
type view struct {
	Version uint64    `json:"version"`
	Channel []message `json:"channel"`
	DM      []message `json:"dm"`
	// Awaited maps each awaited person's id to the message that awaits them.
	Awaited map[string]string `json:"awaited"`
}

type message struct {
	ID         string              `json:"id"`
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

func (room Room) describe(w http.ResponseWriter, _ *http.Request) {
	d := description{
		Bot:     named{standin.BotID, room.Discord.UserByID(standin.BotID).Name},
		Channel: place{named{room.Channel.ID, room.Channel.Name}, room.commandsIn(room.Channel)},
		DM:      place{Commands: room.commandsIn(room.People[0].DM())},
	}
	for _, person := range room.People {
		d.People = append(d.People, member{named{person.ID, person.Name}, person.Role})
	}
	writeJSON(w, d)
}

func (room Room) commandsIn(channel *standin.Channel) []standin.Command {
	return slices.DeleteFunc(slices.Clone(room.Discord.Commands()), func(c standin.Command) bool { return !c.OfferedIn(channel) })
}

// view answers once there is a version other than the query's "since".
func (room Room) view(w http.ResponseWriter, r *http.Request, user *standin.User) {
	since, _ := strconv.ParseUint(r.FormValue("since"), 10, 64) // Without one, the answer comes at once.
	ctx, cancel := context.WithTimeout(r.Context(), longestPoll)
	defer cancel()
	v := view{Version: room.Discord.Changed(ctx, since)}
	seen := room.Channel.SeenBy(user)
	v.Channel, v.DM, v.Awaited = show(seen), show(user.DM().SeenBy(user)), awaited(seen, room.People)
	writeJSON(w, v)
}

func show(messages []standin.Message) []message {
	shown := []message{}
	for _, m := range messages[max(0, len(messages)-scrollback):] {
		shown = append(shown, message{
			ID: m.ID, Author: m.AuthorID, At: m.At, Content: m.Content, Rows: m.Rows, Files: list(m.Files),
			Private: m.Ephemeral, Loading: m.Loading, Edited: m.Edited, Invoker: m.InvokerID, Invocation: m.Invocation,
		})
	}
	return shown
}

// awaited tells whose turn it is from public messages alone. A card awaits those
// whom it mentions. Any other request keeps its buttons after it is answered, so
// it counts only until something else is posted.
func awaited(messages []standin.Message, people []Person) map[string]string {
	by, newest := map[string]string{}, true
	for _, m := range slices.Backward(messages) {
		if !m.VisibleTo(nil) {
			continue
		}
		open := newest && len(m.Rows) > 0 || slices.ContainsFunc(m.Controls(), onlyOnCards)
		for _, person := range people {
			if open && by[person.ID] == "" && strings.Contains(m.Content, "<@"+person.ID+">") {
				by[person.ID] = m.ID
			}
		}
		newest = false
	}
	return by
}

func onlyOnCards(c standin.Component) bool {
	return c.Label == "Start" || c.Label == "Nudge" || c.Label == "Next round"
}
