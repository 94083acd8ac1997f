package scenario

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// toy is a tiny bot, with one command for each thing that a script can watch.
type toy struct {
	Setup
	api  *discordgo.Session
	busy sync.Mutex
}

// RoundTrip sends discordgo's requests to the stand-in and nowhere else.
func (b *toy) RoundTrip(r *http.Request) (*http.Response, error) {
	to, err := url.Parse(b.APIURL + strings.TrimPrefix(r.URL.Path, "/api/v9"))
	if err != nil {
		return nil, err
	}
	r.URL = to
	return http.DefaultTransport.RoundTrip(r)
}

func startToy(setup Setup) (Bot, error) {
	b := &toy{Setup: setup}
	b.api, _ = discordgo.New("Bot " + setup.Token)
	b.api.Client, b.api.MaxRestRetries = &http.Client{Transport: b}, 0
	b.api.Identify.Intents = discordgo.IntentDirectMessages
	b.api.SyncEvents, b.api.ShouldReconnectOnError, b.api.LogLevel = true, false, -1
	b.api.AddHandler(b.interact)
	b.api.AddHandler(b.hear)
	_, err := b.api.ApplicationCommandBulkOverwrite(standin.BotID, "", []*discordgo.ApplicationCommand{{
		Name: "toy", Description: "d", Options: []*discordgo.ApplicationCommandOption{
			{Type: discordgo.ApplicationCommandOptionString, Name: "do", Description: "d", Required: true, Autocomplete: true},
			{Type: discordgo.ApplicationCommandOptionAttachment, Name: "file", Description: "d"},
		},
	}})
	err = errors.Join(err, b.api.Open())
	if err != nil {
		return Bot{}, err
	}
	return Bot{
		Stop: func() { go func() { _ = b.api.Close() }() }, // Close sleeps for a second.
		Settle: func(context.Context) error {
			b.busy.Lock()
			defer b.busy.Unlock()
			return nil
		},
	}, nil
}

func allow(users ...string) *discordgo.MessageAllowedMentions {
	return &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}, Users: users}
}

func (b *toy) report(_ any, err error) {
	if err != nil {
		_, _ = fmt.Fprintln(b.Log, err)
	}
}

func (b *toy) hear(_ *discordgo.Session, m *discordgo.MessageCreate) {
	b.busy.Lock()
	defer b.busy.Unlock()
	if !m.Author.Bot {
		b.report(b.api.ChannelMessageSendComplex(m.ChannelID, &discordgo.MessageSend{Content: "Heard " + m.Content, AllowedMentions: allow()}))
	}
}

func (b *toy) interact(_ *discordgo.Session, in *discordgo.InteractionCreate) {
	b.busy.Lock()
	defer b.busy.Unlock()
	answer := &discordgo.InteractionResponse{Type: standin.NewMessage, Data: &discordgo.InteractionResponseData{Flags: 64, AllowedMentions: allow()}}
	var post *discordgo.MessageSend
	switch data := in.Data.(type) {
	case discordgo.ModalSubmitInteractionData:
		answer.Data.Content = "Filled " + data.Components[0].(*discordgo.ActionsRow).Components[0].(*discordgo.TextInput).Value
	case discordgo.MessageComponentInteractionData:
		answer.Data.Content = fmt.Sprint("Used ", data.CustomID, data.Values)
		if data.CustomID == "close" {
			b.report(b.api.ChannelMessageEditComplex(&discordgo.MessageEdit{
				ID: in.Message.ID, Channel: in.ChannelID, Content: new("Closed"), Components: &[]discordgo.MessageComponent{}, AllowedMentions: allow(),
			}))
		}
	case discordgo.ApplicationCommandInteractionData:
		if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
			answer.Type, answer.Data.Choices = standin.Suggestions, []*discordgo.ApplicationCommandOptionChoice{{Name: "Roll", Value: "roll"}}
		} else {
			post = b.command(in, data, answer)
		}
		if answer.Type == 0 {
			return
		}
	}
	b.report(nil, b.api.InteractionRespond(in.Interaction, answer))
	if post != nil {
		b.report(b.api.ChannelMessageSendComplex(in.ChannelID, post))
	}
}

func rows(controls ...discordgo.MessageComponent) (all []discordgo.MessageComponent) {
	for _, control := range controls {
		all = append(all, discordgo.ActionsRow{Components: []discordgo.MessageComponent{control}})
	}
	return all
}

func (b *toy) command(in *discordgo.InteractionCreate, data discordgo.ApplicationCommandInteractionData, answer *discordgo.InteractionResponse) *discordgo.MessageSend {
	do := data.Options[0].StringValue()
	answer.Data.Content = "Noted " + do
	switch do {
	case "card":
		if in.Locale == discordgo.French {
			return &discordgo.MessageSend{Content: "Ouvert", AllowedMentions: allow(), Components: rows(
				discordgo.Button{Label: "Fermer", CustomID: "close"},
				discordgo.SelectMenu{CustomID: "car", Placeholder: "Quelle voiture ?", Options: []discordgo.SelectMenuOption{{Label: "La rouge", Value: "red"}}},
			)}
		}
		return &discordgo.MessageSend{Content: "Open", AllowedMentions: allow(), Components: rows(
			discordgo.Button{Label: "3 · 50%", CustomID: "three"},
			discordgo.Button{Label: "Close", CustomID: "close"},
			discordgo.SelectMenu{CustomID: "car", Placeholder: "Which car?", Options: []discordgo.SelectMenuOption{{Label: "Red car", Value: "red"}}},
		)}
	case "roll":
		face, _ := b.NextDie(6)
		var picture bytes.Buffer
		b.report(nil, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))))
		b.report(nil, os.WriteFile(b.DBPath, []byte("\xff"+in.Member.User.ID), 0o600))
		return &discordgo.MessageSend{
			Content:         fmt.Sprintf("%s rolls **%d** on %s", in.Member.User.Mention(), face, b.Now().Format("Jan 2 15:04")),
			AllowedMentions: allow(in.Member.User.ID), Files: []*discordgo.File{{Name: "die.png", Reader: &picture}},
		}
	case "form":
		answer.Type, answer.Data = standin.ShowForm, &discordgo.InteractionResponseData{
			Title: "Sheet", CustomID: "sheet", Components: rows(discordgo.TextInput{CustomID: "name", Label: "Name", Style: 1}),
		}
	case "copy":
		b.report(nil, copyFile(data, answer))
	case "who":
		answer.Data.Flags, answer.Data.Content = 0, fmt.Sprint(in.Member.Nick, " manages: ", in.Member.Permissions&discordgo.PermissionManageServer != 0)
	case "replay", "smudge":
		var picture bytes.Buffer
		encode := map[string]func(io.Writer, image.Image) error{"smudge": png.Encode, "replay": func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }}
		b.report(nil, encode[do](&picture, image.NewGray(image.Rect(0, 0, 1, 1))))
		return &discordgo.MessageSend{AllowedMentions: allow(), Files: []*discordgo.File{{Name: "replay.gif", Reader: &picture}}}
	case "speak":
		answer.Data.Content = fmt.Sprint("Speaks ", string(in.Locale), " in ", string(*in.GuildLocale))
	case "shout":
		return &discordgo.MessageSend{Content: "@everyone"}
	case "stall":
		answer.Type = standin.DeferMessage
	case "ignore":
		answer.Type = 0
	}
	return nil
}

func copyFile(data discordgo.ApplicationCommandInteractionData, answer *discordgo.InteractionResponse) error {
	response, err := http.Get(data.Resolved.Attachments[data.Options[1].Value.(string)].URL)
	if err != nil {
		return err
	}
	content, err := io.ReadAll(response.Body)
	answer.Data.Files = []*discordgo.File{{Name: "copy.txt", Reader: bytes.NewReader(content)}}
	return errors.Join(err, response.Body.Close())
}
