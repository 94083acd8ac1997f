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
func findScene(r *request, s table.Seen) (campaign.Mark, error) {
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
		if len(marks) == 0 || !own.Empty() {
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

// nameUnderway gives the story of the table's running scene the name and the cast that its log may lack so far.
func nameUnderway(s table.Seen, told *story.Story) {
	told.Scene, told.Cast, told.Table = s.Scene.Name, s.Field().Names(s.Scene.Seats), s.Channel
}

func tellScene(r *request, s table.Seen, m campaign.Mark) (view.Telling, error) {
	told, _, err := r.Referee.History().Story(r.ctx, s, m)
	if m.Table == s.Channel && m.End == 0 && s.Scene.Underway() {
		nameUnderway(s, &told)
	}
	if err == nil && told.Empty() {
		err = errNoStory()
	}
	return view.Telling{Stories: story.Latest([]story.Story{told})}, err
}

func tellCampaign(r *request, s table.Seen) (view.Telling, error) {
	c, err := s.Campaign()
	if err != nil {
		return view.Telling{}, err
	}
	stories, whole, err := r.Referee.History().Campaign(r.ctx, s)
	if s.Scene.Underway() {
		running := len(stories)
		for i, told := range stories {
			if told.Table == s.Channel {
				running = i
			}
		}
		if running == len(stories) || stories[running].Result != nil {
			running, stories = len(stories), append(stories, story.Story{})
		}
		nameUnderway(s, &stories[running])
	}
	if err == nil && len(stories) == 0 {
		err = errNoStory()
	}
	return view.Telling{Stories: stories, Campaign: c, Cut: !whole}, err
}

// recap tells the scene that is named, or else this table's latest. In a campaign's home it tells them all.
func recap(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		share := button.ID{Verb: button.Recap, Table: r.table}
		if !r.has("scene") && s.InCampaign() && s.Within.Home == s.Channel {
			share.Flag = true
			telling, err := tellCampaign(r, s)
			if err != nil {
				return nil, err
			}
			return view.Recap(r.lang, telling, share), nil
		}
		m, err := findScene(r, s)
		if err != nil {
			return nil, err
		}
		telling, err := tellScene(r, s, m)
		share.Item, share.N = m.ID, int(m.End)
		// A button has no field for a second table, so Epoch carries its id.
		if other, _ := strconv.ParseUint(string(m.Table), 10, 64); m.ID == 0 && m.Table != s.Channel {
			share.Epoch = chat.Snowflake(other)
		}
		return view.Recap(r.lang, telling, share), err
	})
}

func shareRecap(r *request) (chat.Reply, error) {
	return r.share(func(l *lang.Language, s table.Seen) ([]chat.Message, *picture.Spec, error) {
		telling, err := sharedTelling(r, s)
		if err != nil {
			return nil, nil, err
		}
		return view.Recap(l, telling, button.ID{}), nil, nil
	})
}

// sharedTelling is what a recap's button stands for, as the table's public may read it.
func sharedTelling(r *request, s table.Seen) (view.Telling, error) {
	if r.id.Flag {
		return tellCampaign(r, s)
	}
	if r.id.Item == 0 && r.id.Epoch == 0 {
		return tellScene(r, s, campaign.Mark{Table: s.Channel, End: int64(r.id.N)})
	}
	c, err := s.Campaign()
	if err != nil {
		return view.Telling{}, err
	}
	if at := slices.IndexFunc(c.Scenes, func(m campaign.Mark) bool { return m.ID == r.id.Item }); at >= 0 {
		return tellScene(r, s, c.Scenes[at])
	}
	if other := c.Table(chat.ChannelID(r.id.Epoch.String())).Channel; other != "" {
		return tellScene(r, s, campaign.Mark{Table: other})
	}
	return view.Telling{}, refusal.Forbidden.Say("recap.private")
}
