// Baseline is the least that a durable bot can do, for the benchmark to measure
// Jehu against: one synced SQLite insert and one ephemeral reply for each command.
package main

import (
	"database/sql"
	"log"
	"net/http"
	"net/url"
	"os"

	"github.com/bwmarrin/discordgo"
	_ "github.com/mattn/go-sqlite3"
)

// standIn sends every request to the stand-in, whatever address discordgo gave it.
type standIn struct {
	api  *url.URL
	next http.RoundTripper
}

func (s standIn) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL = s.api.JoinPath(r.URL.Path[len("/api/v"+discordgo.APIVersion):])
	r.Host = s.api.Host
	return s.next.RoundTrip(r)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	db := must(sql.Open("sqlite3", "baseline.db?_journal_mode=WAL&_synchronous=FULL"))
	db.SetMaxOpenConns(1)
	must(db.Exec(`CREATE TABLE orders (id INTEGER PRIMARY KEY, channel TEXT, user TEXT, points INTEGER)`))
	insert := must(db.Prepare(`INSERT INTO orders VALUES (?, ?, ?, ?)`))

	session := must(discordgo.New("Bot " + os.Getenv("DISCORD_TOKEN")))
	session.Identify.Intents = discordgo.IntentsDirectMessages
	// It keeps as many connections alive as Jehu does.
	session.Client.Transport = standIn{must(url.Parse(os.Getenv("DISCORD_API_URL"))), &http.Transport{MaxIdleConnsPerHost: 256}}
	session.AddHandler(func(s *discordgo.Session, i *discordgo.InteractionCreate) {
		must(insert.Exec(i.ID, i.ChannelID, i.Member.User.ID, i.ApplicationCommandData().Options[0].IntValue()))
		must(0, s.InteractionRespond(i.Interaction, &discordgo.InteractionResponse{
			Type: discordgo.InteractionResponseChannelMessageWithSource,
			Data: &discordgo.InteractionResponseData{Content: "Sealed for you", Flags: discordgo.MessageFlagsEphemeral},
		}))
	})
	must(session.ApplicationCommandBulkOverwrite(must(session.User("@me")).ID, "", []*discordgo.ApplicationCommand{{
		Name: "spend", Description: "Seal an order",
		Options: []*discordgo.ApplicationCommandOption{
			{Type: discordgo.ApplicationCommandOptionInteger, Name: "points", Description: "How many"},
			{Type: discordgo.ApplicationCommandOptionString, Name: "narration", Description: "How it looks"},
		},
	}}))
	must(0, session.Open())
	select {}
}
