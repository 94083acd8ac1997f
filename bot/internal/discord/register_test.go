package discord

import (
	"context"
	"errors"
	"net/http"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

func TestRegisterOutlastsPassingFaults(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	equal(t, r.InviteLink(), "")
	r.discord.Inject(standin.Fault{Route: standin.Connect, Kind: standin.Dropped})
	r.discord.Inject(standin.Fault{Route: standin.Register, Kind: standin.BadGateway})
	r.discord.Inject(standin.Fault{Route: standin.Register, Kind: standin.Limited})
	ok(t, r.Register(r.ctx, testCommands))

	equal(t, len(r.calls(standin.Register)), 3)
	inDM := map[string]bool{}
	for _, command := range r.discord.Commands() {
		inDM[command.Name] = command.OfferedIn(r.dom.User.DM())
	}
	equal(t, inDM, map[string]bool{"spend": true, "roll": true, "table": false})
	equal(t, r.InviteLink(), "https://discord.com/oauth2/authorize?client_id="+standin.BotID+"&scope=bot+applications.commands&permissions=274878024704")
}

func TestRegisterSaysWhyItStopped(t *testing.T) {
	t.Parallel()
	register := func(status int, body string) error {
		r := newRig(t, setup{front: func(w http.ResponseWriter, req *http.Request) bool {
			return req.Method == http.MethodPut && respond(w, status, body)
		}})
		return r.Register(r.ctx, testCommands)
	}
	ok(t, register(http.StatusTooManyRequests, `{"code":30034,"retry_after":86400}`))
	ok(t, register(http.StatusBadRequest, `{"code":30034}`))
	says(t, register(http.StatusBadRequest, `{"code":50035}`), "code 50035")
	says(t, register(http.StatusForbidden, `{"code":20012}`), "DISCORD_TOKEN")
	says(t, register(http.StatusNotFound, "not here"), "DISCORD_API_URL")
}

func TestAStartWithNobodyThereEndsWithItsContext(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	r.discord.Inject(standin.Fault{Kind: standin.Dropped, Chance: 1})
	ctx, cancel := context.WithCancel(r.ctx)
	registered, listened := make(chan error), make(chan error)
	go func() { registered <- r.Register(ctx, testCommands) }()
	go func() { listened <- r.Listen(ctx, r) }()
	r.untilLogged("trying again", 4)
	cancel()
	says(t, <-registered, "canceled")
	ok(t, <-listened)
}

func TestABadTokenSaysWhatToDo(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{token: secret})
	equal(t, errors.Is(r.Register(r.ctx, testCommands), ErrBadToken), true)
	equal(t, errors.Is(r.Listen(r.ctx, r), ErrBadToken), true)
	equal(t, len(r.discord.Requests()), 1)
}

func TestNewRefusesBadSettings(t *testing.T) {
	t.Parallel()
	for _, api := range []string{"", "localhost:80", "ftp://localhost", "http://", "http://localhost/api?v=10", "http://local host"} {
		_, err := New(Config{Token: "t", APIURL: api})
		says(t, err, "DISCORD_API_URL")
	}
	for _, token := range []string{"", "a b", "a\nb", "a\u200bb"} {
		_, err := New(Config{Token: token, APIURL: "http://localhost"})
		says(t, err, "DISCORD_TOKEN")
	}
	equal(t, must(New(Config{Token: "t", APIURL: " http://localhost/api/v10/ "})).api.String(), "http://localhost/api/v10")
}

func TestUserInstallsAreOfferedOnlyWhereTheSettingsAllow(t *testing.T) {
	t.Parallel()
	for _, allowed := range []bool{true, false} {
		r := newRig(t, setup{})
		r.discord.Application().Configure(func(s *standin.Settings) { s.UserInstalls = allowed })
		ok(t, r.Register(r.ctx, testCommands))
		offered := map[string]bool{}
		for _, command := range r.discord.Commands() {
			offered[command.Name] = command.OfferedIn(r.discord.GroupDM("crew"))
		}
		equal(t, offered, map[string]bool{"spend": false, "roll": allowed, "table": false})
	}
}

func TestDescriptionsAreRegisteredWithTheirTranslations(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	ok(t, r.Register(r.ctx, testCommands))
	roll := r.discord.Commands()[1]
	equal(t, roll.Descriptions, map[string]string{"fr": "Lancer des dés"})
	equal(t, roll.Options[0].Descriptions, map[string]string{"pt-BR": "Quais"})
}

func TestAnInvalidRequestNamesItsFieldsAndQuotesNothing(t *testing.T) {
	t.Parallel()
	fault := `{"_errors":[{"code":"TOO_LONG","message":"` + secret + `"}]}`
	for errors, want := range map[string]string{
		`{"3":{"options":{"0":{"description":` + fault + `}}},"name":` + fault + `}`: " (3.options.0.description: TOO_LONG; name: TOO_LONG)",
		fault: " (body: TOO_LONG)",
		`{"a whole sentence":{"_errors":[{"code":"stand-in.bot.token"},7]}}`: " (?: ?; ?: ?)",
		`{"a":{"_errors":[{},{},{},{},{},{},{}]}}`:                           " (a: ?; a: ?; a: ?; a: ?; a: ?; and 2 more)",
		`"` + secret + `"`: "",
	} {
		f := classify(overwriteCommands, http.StatusBadRequest, nil, []byte(`{"code":50035,"message":"`+secret+`","errors":`+errors+`}`))
		equal(t, f.Detail, "PUT /applications/{app}/commands: status 400, code 50035"+want)
	}
}

func TestCommandsThatAreTooLargeAreRegisteredWithoutTranslations(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	r.discord.Application().Configure(func(s *standin.Settings) { s.RefusesTranslations = true })
	ok(t, r.Register(r.ctx, testCommands))
	roll := r.discord.Commands()[1]
	equal(t, []any{roll.Description, len(roll.Descriptions), len(roll.Options[0].Descriptions)}, []any{"Roll dice", 0, 0})
	equal(t, len(r.calls(standin.Register)), 2)
	r.untilLogged("without their translations", 1)
	equal(t, must(r.Drift(r.ctx, must(r.Settings(r.ctx)), testCommands)), Drift{Untranslated: []string{"/roll"}})
}

func TestAStartWithGuildInstallUntickedSaysToTickIt(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	r.discord.Application().Configure(func(s *standin.Settings) { s.NoServerInstalls = true })
	says(t, r.Register(r.ctx, testCommands), "tick Installation > Guild Install")
}

func TestDescriptionsThatDiscordFoldedAreUpToDate(t *testing.T) {
	t.Parallel()
	r := newRig(t, setup{})
	r.discord.Application().Configure(func(s *standin.Settings) { s.FoldsSpaces = true })
	commands := []chat.Command{{Name: "roll", Description: "Roll  dice ", Options: []chat.Option{
		{Name: "dice", Description: "Which?", Descriptions: map[string]string{"fr": "Lesquels\u202f? Par exemple\u00a0: 2d6"}},
	}}}
	ok(t, r.Register(r.ctx, commands))
	equal(t, r.discord.Commands()[0].Options[0].Descriptions["fr"], "Lesquels ? Par exemple : 2d6")
	equal(t, must(r.Drift(r.ctx, must(r.Settings(r.ctx)), commands)), Drift{})
}
