package standin

import (
	"errors"
	"strings"
	"testing"
)

func (r *rig) registerRoll(more Command) response {
	more.Name, more.Description = "roll", "d"
	return r.call("PUT", "/applications/"+BotID+"/commands", []Command{more})
}

func TestTranslationsAndInstallsAreChecked(t *testing.T) {
	r := newRig(t, Config{})
	r.Application().Configure(func(s *Settings) { s.UserInstalls = false })
	for breach, command := range map[string]Command{
		"does not allow":     {IntegrationTypes: []int{0, 1}},
		"not one of":         {Descriptions: map[string]string{"pt": "d"}},
		"the fr description": {Descriptions: map[string]string{"fr": strings.Repeat("é", 101)}},
	} {
		r.registerRoll(command).is(400, 50035)
		r.blamed(breach)
	}
}

func TestAUserInstallGetsOnlyItsReplyAndFiveFollowUps(t *testing.T) {
	r := newRig(t, Config{})
	r.registerRoll(Command{IntegrationTypes: []int{0, 1}}).is(200, 0)
	r.connect(0)
	crew := r.GroupDM("crew")
	a := must(r.dom.User.In(crew).Slash("/roll"))
	r.answer(a, NewMessage, say("6")).is(204, 0)
	r.send(crew, say("x")).is(403, 50001)
	for range foreignFollowUps {
		r.webhook("POST", a, "", say("more")).is(200, 0)
	}
	r.webhook("POST", a, "", say("more")).is(400, 40094)
	r.blamed("sixth")
}

func TestWhatAnInspectorFindsIsAViolation(t *testing.T) {
	r := newRig(t, Config{Inspect: func(q Request) error {
		if q.Query != "" {
			return errors.New(q.Query)
		}
		return nil
	}})
	r.call("GET", "/channels/"+r.table.ID+"/messages?limit=7", nil).is(200, 0)
	r.blamed("limit=7")
}
