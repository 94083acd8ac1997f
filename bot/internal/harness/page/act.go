package page

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
	"github.com/jehu/jehu/bot/internal/text/lang"
)

// maxInput is well above the longest command or form that Discord takes.
const maxInput = 256 << 10

// input is one thing that the visitor does.
type input struct {
	// Kind is slash, suggest or say, with Text; use, with Message, Control and
	// a menu's Values; apps, with Message and the command's name in Text;
	// submit, with Fields; thread, with its name in Text,
	// Private and Guests; or invite, with Guests.
	Kind string `json:"kind"`
	// It is done in the person's DMs, or else In a channel or a thread.
	DM   bool   `json:"dm"`
	In   string `json:"in"`
	Text string `json:"text"`
	// Options, if any, are a slash's, and its Text is then the command's name.
	Options []standin.Given   `json:"options"`
	Message string            `json:"message"`
	Control string            `json:"control"`
	Values  []string          `json:"values"`
	Fields  map[string]string `json:"fields"`
	Private bool              `json:"private"`
	Guests  []string          `json:"guests"`
	// Language is the tag of the person's. Left out, their app stays as it is.
	Language string `json:"language"`
}

// answer is the part of a reply that is not a message.
type answer struct {
	Form        *form            `json:"form,omitempty"`
	Suggestions []standin.Choice `json:"suggestions,omitempty"`
	// Thread is the id of a new one.
	Thread string `json:"thread,omitempty"`
}

type form struct {
	Title  string              `json:"title"`
	Fields []standin.Component `json:"fields"`
}

// act does an input and waits for the bot's first answer. What the person's app
// would not allow is refused in plain text, for the page to show.
func (room *Room) act(w http.ResponseWriter, r *http.Request, user *standin.User) {
	var d input
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxInput)).Decode(&d); err != nil {
		http.Error(w, "that is too long, or is not an action", http.StatusBadRequest)
		return
	}
	if d.Language != "" {
		room.speak(user, lang.For(d.Language))
	}
	client := user.In(room.enter(user, d.In))
	if d.DM {
		client = user.In(user.DM())
	}
	if client.Channel == nil {
		d.fail(w, refuse("page.cannot_see", user.Name), http.StatusNotFound)
		return
	}
	if d.Kind == "thread" || d.Kind == "invite" {
		room.manageThreads(w, r, client, d)
		return
	}
	if d.Kind == "say" && !d.DM {
		write(w, client, d.Text)
		return
	}
	if d.Kind == "slash" {
		d.Text = room.mention(d.Text)
		for i, option := range d.Options {
			d.Options[i].Value = strings.TrimPrefix(room.mention(option.Name+":"+option.Value), option.Name+":")
		}
	}
	action, err := d.do(client)
	if err != nil {
		d.fail(w, err, http.StatusUnprocessableEntity)
		return
	}
	var reply standin.Reply
	if d.Kind != "say" { // Plain text is owed no answer.
		reply, err = action.Wait(r.Context())
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
	}
	a := answer{Suggestions: reply.Suggestions}
	if reply.Form != nil {
		a.Form = &form{reply.Form.Title, reply.Form.Fields()}
	}
	writeJSON(w, a)
}

// asWebhook is how the visitor posts as a webhook would: "Name> words".
var asWebhook = regexp.MustCompile(`(?s)^([^<>\n]{1,80})> +(.+)`)

// write posts plain text in a channel, where the bot hears of it only by a message command.
func write(w http.ResponseWriter, client standin.Client, text string) {
	var err error
	if parts := asWebhook.FindStringSubmatch(text); parts != nil {
		_, err = client.Channel.PostByWebhook(parts[1], parts[2])
	} else {
		_, err = client.Write(text)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	writeJSON(w, answer{})
}

// manageThreads does an input that the bot has no part in.
func (room *Room) manageThreads(w http.ResponseWriter, r *http.Request, client standin.Client, d input) {
	var a answer
	var err error
	if d.Kind == "thread" {
		a.Thread, err = room.startThread(r.Context(), client, d.Text, d.Private, d.Guests)
	} else {
		err = room.invite(r.Context(), client.Channel, d.Guests)
	}
	if err != nil {
		d.fail(w, err, http.StatusUnprocessableEntity)
		return
	}
	writeJSON(w, a)
}

var typedMention = regexp.MustCompile(`(?:\buser:\s*|\B)@\w+`)

// mention makes each @Name in a command a mention, as Discord's app does. A
// user option is left as it is, since the stand-in takes a name there.
func (room *Room) mention(command string) string {
	return typedMention.ReplaceAllStringFunc(command, func(typed string) string {
		for _, person := range room.People {
			if strings.EqualFold(typed, "@"+person.Name) {
				return "<@" + person.ID + ">"
			}
		}
		return typed
	})
}

func (d input) do(client standin.Client) (*standin.Action, error) {
	switch d.Kind {
	case "slash":
		if len(d.Options) > 0 {
			return client.SlashWith(d.Text, d.Options)
		}
		return client.Slash(d.Text)
	case "suggest":
		return client.Suggest(d.Text)
	case "say":
		return client.Say(d.Text)
	case "apps":
		return client.UseOn(d.Message, d.Text)
	case "submit":
		return client.Submit(d.Fields)
	case "use":
		for _, m := range client.Channel.SeenBy(client.User) {
			if m.ID != d.Message {
				continue
			}
			for _, control := range m.Controls() {
				if control.CustomID == d.Control {
					return client.Use(m, d.Control, d.Values...)
				}
			}
		}
		return nil, refuse("page.message_gone")
	}
	return nil, fmt.Errorf("%q is not a kind of action", d.Kind)
}
