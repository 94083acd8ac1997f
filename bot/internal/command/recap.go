package command

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

func recapCommand() command {
	return command{
		name: "recap", run: reading(recap), options: []option{text("scene").suggesting(pastScenes)},
		buttons: map[button.Verb]handler{button.Recap: reading(shareRecap)},
	}
}

// sceneChoices labels finished scenes so that no two read alike, the latest first.
func sceneChoices(s table.Seen, marks []campaign.Mark) (labels []string) {
	c, _ := s.Campaign()
	taken := map[string]int{}
	for _, m := range marks {
		label := m.Name
		if c != nil && c.Table(m.Table).Name != "" {
			label = chat.Cut(label+" · #"+c.Table(m.Table).Name, chat.MaxChoiceText-len(" (1000)"))
		}
		taken[label]++
		if taken[label] > 1 {
			label += " (" + strconv.Itoa(taken[label]) + ")"
		}
		labels = append(labels, label)
	}
	return labels
}

func pastScenes(r *request, s table.Seen) []chat.Choice {
	marks, _ := r.Referee.History().Scenes(r.ctx, s, true) // a suggestion can do without
	return named(sceneChoices(s, marks)...)
}

// findScene returns the scene that the request names: by its label, its own name,
// or its table's. Of namesakes that is the latest.
func (r *request) findScene(s table.Seen) (campaign.Mark, error) {
	text, here := r.text("scene"), campaign.Mark{Table: s.Channel}
	c, _ := s.Campaign()
	if s.Scene.Underway() && (text == "" || typed.Fold(text) == typed.Fold(s.Scene.Name)) || (text == "" && c == nil) {
		return here, nil
	}
	marks, err := r.Referee.History().Scenes(r.ctx, s, text == "")
	if err != nil {
		return here, err
	}
	if text == "" {
		own, _, err := r.Referee.History().Story(r.ctx, s, here)
		if len(marks) == 0 || (!own.Empty() && (s.Channel != c.Home || marks[0].Table == s.Channel)) {
			return here, err
		}
		return marks[0], err
	}
	labels := sceneChoices(s, marks)
	if at := slices.Index(labels, text); at >= 0 {
		return marks[at], nil
	}
	var names []string
	var meant []campaign.Mark
	offer := func(name string, m campaign.Mark) {
		if name != "" && !slices.Contains(names, name) {
			names, meant = append(names, name), append(meant, m)
		}
	}
	for _, m := range marks {
		offer(m.Name, m)
	}
	if c != nil {
		for _, t := range slices.Backward(c.Tables) {
			if strings.Trim(text, "<#>") == string(t.Channel) {
				return campaign.Mark{Table: t.Channel}, nil
			}
			if sheet.Index(names, t.Name) < 0 {
				offer(t.Name, campaign.Mark{Table: t.Channel})
			}
		}
	}
	if len(names) == 0 {
		return here, errNoStory()
	}
	at, err := typed.Match("noun.scene", text, names)
	if err != nil {
		return here, err
	}
	return meant[at], nil
}

func errNoStory() error {
	return refusal.Unknown.Say("recap.none")
}

func (r *request) storyOf(s table.Seen, m campaign.Mark) (story.Story, error) {
	told, _, err := r.Referee.History().Story(r.ctx, s, m)
	if err == nil && m.Table == s.Channel && m.End == 0 && s.Scene.Underway() {
		told.Scene, told.Cast = s.Scene.Name, s.Field().Names(s.Scene.Seats)
	}
	if err == nil && told.Empty() {
		err = errNoStory()
	}
	return told, err
}

func recap(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		m, err := r.findScene(s)
		if err != nil {
			return nil, err
		}
		told, err := r.storyOf(s, m)
		share := button.ID{Verb: button.Recap, Table: r.table, Item: m.ID, N: int(m.End)}
		// A button has no field for a second table, so Epoch carries its id.
		if other, _ := strconv.ParseUint(string(m.Table), 10, 64); m.ID == 0 && m.Table != s.Channel {
			share.Epoch = chat.Snowflake(other)
		}
		return view.Recap(r.lang, told, share), err
	})
}

func shareRecap(r *request) (chat.Reply, error) {
	return r.share(func(l *lang.Language, s table.Seen) ([]chat.Message, *picture.Spec, error) {
		m := campaign.Mark{Table: s.Channel, End: int64(r.id.N)}
		if r.id.Item != 0 || r.id.Epoch != 0 {
			c, err := s.Campaign()
			if err != nil {
				return nil, nil, err
			}
			m = campaign.Mark{Table: c.Table(chat.ChannelID(r.id.Epoch.String())).Channel}
			if at := slices.IndexFunc(c.Scenes, func(m campaign.Mark) bool { return m.ID == r.id.Item }); at >= 0 {
				m = c.Scenes[at]
			} else if m.Table == "" {
				return nil, nil, refusal.Forbidden.Say("recap.private")
			}
		}
		told, err := r.storyOf(s, m)
		return view.Recap(l, told, button.ID{}), nil, err
	})
}
