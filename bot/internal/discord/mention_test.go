package discord

import (
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

func (r *rig) mention(name string) string {
	for _, command := range r.discord.Commands() {
		if strings.Fields(name)[0] == "/"+command.Name {
			return "<" + name + ":" + command.ID + ">"
		}
	}
	r.t.Fatalf("%s is not registered", name)
	return ""
}

func TestCommandsAreClickableInPrivateWhereTheyCanBeRun(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	const text = "`/spend`, `/table give` or `/roll`"
	spend, give, roll := r.mention("/spend"), r.mention("/table give"), r.mention("/roll")

	r.replyWith(chat.Reply{Kind: chat.Public, Message: chat.Message{Content: text}, Asides: []chat.Message{{Content: text}}})
	equal(t, shown(r.done(r.dom.Slash("/roll")).Messages), []string{"public: " + text, "private: " + spend + ", " + give + " or " + roll})
	r.replyWith(saying(chat.Private, text))
	equal(t, shown(r.done(r.inDM().Say("help")).Messages), []string{"private: " + spend + ", `/table give` or " + roll})
	equal(t, shown(r.done(r.dom.User.In(r.discord.GroupDM("crew")).Slash("/roll")).Messages), []string{"private: `/spend`, `/table give` or " + roll})
}

func TestOnlyAWholeSpanThatFitsBecomesAMention(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	server := chat.Place{Guild: "1"}
	for _, text := range []string{"`/table`", "`/spend points:3`", "`/nope`", "/spend", "```\n`/spend`\n```", "\\`/spend\\`", "`a`/spend`b`", "``x `/spend` ``"} {
		equal(t, r.clickable(chat.Message{Content: text}, server).Content, text)
	}
	spend := r.mention("/spend")
	padding := strings.Repeat("é", chat.MaxContent-len(spend+" `/spend`"))
	r.replyWith(saying(chat.Private, padding+"`/spend` `/spend`"))
	equal(t, r.done(r.dom.Slash("/roll")).Messages[0].Content, padding+spend+" `/spend`")
	equal(t, r.clickable(chat.Message{Content: padding + "x`/spend` `/spend`"}, server).Content, padding+"x`/spend` `/spend`")
}

func TestAWhisperIsClickableAndIsFoundAgainAsItWasGiven(t *testing.T) {
	t.Parallel()
	r := online(t, setup{})
	m := chat.Message{Content: "Use `/spend`."}
	dm := must(r.OpenDM(r.ctx, chat.UserID(r.dom.User.ID)))
	id := must(r.Send(r.ctx, dm, m, "1"))
	equal(t, shown(r.dom.User.DM().Messages()), []string{"private: Use " + r.mention("/spend") + "."})
	equal(t, must(r.PostedSince(r.ctx, dm, 0)), []chat.Posted{{ID: id, Content: m.Content}})

	must(r.send(r.table, m, "2"))
	equal(t, shown(r.table.Messages()), []string{"public: " + m.Content})
}
