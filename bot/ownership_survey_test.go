package bot

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// roomState is what the bot last said of a room's table.
type roomState struct {
	home   string // the id of its campaign's home, if it has one
	fresh  bool   // whether that campaign has pools:fresh
	linked bool   // whether it was added with /campaign link
	// cast has that campaign's players' characters, and local the table's others.
	cast, local []listedCharacter
	namesakes   map[string]bool // those of local whose name means someone else in the cast
	gms         []string
	hosts       []string // those who have opened a scene here, and so act as GM while it has none

	phase  string // of its latest scene
	seated []string
	logged int64          // the last entry of its log
	undone map[int64]bool // entries of its log
}

type listedCharacter struct{ name, player string }

func (r *room) inCast(name string) bool {
	return !r.namesakes[name] && slices.ContainsFunc(r.cast, func(who listedCharacter) bool { return who.name == name })
}

// noteNamesake records whether one of a table's sheets is another character than the
// cast's of that name. A copy that was handed over while the two were apart is.
func (c *club) noteNamesake(r *room, sheet surveyedSheet) {
	if r.namesakes == nil {
		r.namesakes = map[string]bool{}
	}
	switch {
	case sheet.Shared != "" || sheet.Owner == "":
		delete(r.namesakes, sheet.Name)
	case r.inCast(sheet.Name) && !slices.Contains(r.cast, listedCharacter{sheet.Name, c.namesOf([]string{sheet.Owner})[0]}):
		r.namesakes[sheet.Name] = true
		c.sheets.split[sheet.Name] = true
	}
}

func (r *room) live() bool { return r.phase == "lobby" || r.phase == "running" }

// surveyedTable is the part of table.json that the model reads.
type surveyedTable struct {
	GMs        []string `json:"gms"`
	Characters []surveyedSheet
	Scene      struct {
		Phase string
		Seats []struct{ Character json.Number }
	}
	Log []surveyedEntry
}

type surveyedSheet struct {
	ID, Shared  json.Number
	Name, Owner string
	Abilities   map[string]struct{ Pool int }
}

type surveyedEntry struct {
	Seq       int64
	Type      string
	Undone    bool
	Ending    string
	Winners   []string
	Standings []struct{ Name string }
	Racers    []struct {
		Name, Narration string
		Spend           int
	}
}

// survey asks the bot how things stand after a move, and brings the model up to date.
func (c *club) survey(moved *room, reach moveReach) {
	c.noticeWarnings()
	if (reach == reachesNothing && len(moved.gms) > 0) || (c.refused && !c.posted()) {
		c.followSecrets(moved, nil)
		return
	}
	before := c.sheetPlaces()
	rooms := []*room{moved}
	if reach == reachesEveryTable {
		rooms = c.rooms
	}
	news := map[*room][]surveyedEntry{}
	var joined []*room
	for _, r := range rooms {
		home := r.home
		if reach != reachesScene || len(r.gms) == 0 {
			c.surveyCampaign(r)
		}
		if r.home != home && r.home != "" {
			joined = append(joined, r)
		}
		news[r] = c.surveyTable(r)
	}
	for _, r := range rooms {
		c.readLog(r, news[r], before)
	}
	// An import goes to the thread's parent, even if the thread itself stays out.
	receiver := moved
	if moved.home == "" && len(joined) > 0 {
		receiver = joined[0]
	}
	for _, s := range c.secrets.restored {
		s.heldAt[receiver] = true
	}
	c.secrets.restored = nil
	c.followSheets(receiver, before)
	c.followSecrets(moved, joined)
}

// posted reports whether the move has brought a new public message.
func (c *club) posted() bool {
	return slices.ContainsFunc(c.driver.Discord().Record()[c.secrets.checked:], func(e standin.Entry) bool {
		return e.Kind == standin.Posted && e.Message.OnlyFor == ""
	})
}

// surveyTable returns the log's entries that are new, or newly undone.
func (c *club) surveyTable(r *room) (news []surveyedEntry) {
	var table surveyedTable
	if file := c.read(oneOf(c, r.members...), r, "/table export").file("table.json"); file != nil {
		if err := json.Unmarshal(file, &table); err != nil {
			c.fail("table.json can't be read: %v", err)
		}
	}
	if r.home == "" {
		r.gms = c.namesOf(table.GMs)
	}
	r.phase, r.seated, r.local = table.Scene.Phase, nil, nil
	for _, sheet := range table.Characters {
		c.noteNamesake(r, sheet)
		if sheet.Owner != "" && !r.inCast(sheet.Name) {
			r.local = append(r.local, listedCharacter{sheet.Name, c.namesOf([]string{sheet.Owner})[0]})
		}
		if slices.ContainsFunc(table.Scene.Seats, func(seat struct{ Character json.Number }) bool { return seat.Character == sheet.ID }) {
			r.seated = append(r.seated, sheet.Name)
		}
	}
	if r.undone == nil {
		r.undone = map[int64]bool{}
	}
	for _, entry := range table.Log {
		if entry.Seq > r.logged || entry.Undone != r.undone[entry.Seq] {
			news = append(news, entry)
		}
		r.logged, r.undone[entry.Seq] = max(r.logged, entry.Seq), entry.Undone
	}
	return news
}

var (
	surveyedHome   = regexp.MustCompile(`Home: <#(\d+)>`)
	surveyedGMs    = regexp.MustCompile(`GMs?: (.*)`)
	surveyedLinks  = regexp.MustCompile(`Linked: [^·]*`)
	surveyedMember = regexp.MustCompile(`(?m)^- (Pc\d+zq) · (<@\d+>)`)
	anyMention     = regexp.MustCompile(`<@(\d+)>`)
)

func (c *club) surveyCampaign(r *room) {
	shown := c.read(oneOf(c, r.members...), r, "/campaign show").text
	r.home, r.fresh, r.cast = "", false, nil
	home := surveyedHome.FindStringSubmatch(shown)
	if home == nil {
		return
	}
	r.home, r.fresh, r.gms = home[1], strings.Contains(shown, "full pools"), c.mentioned(surveyedGMs.FindString(shown))
	if len(r.gms) > 0 {
		c.secrets.lastGMs[r.home] = r.gms
	}
	r.linked = strings.Contains(surveyedLinks.FindString(shown), r.id)
	cast, _, _ := strings.Cut(shown, "### Tables")
	for _, member := range surveyedMember.FindAllStringSubmatch(cast, -1) {
		r.cast = append(r.cast, listedCharacter{member[1], c.mentioned(member[2])[0]})
	}
	for _, other := range c.together(r) {
		other.gms, other.cast = r.gms, r.cast
	}
}

// together lists a room with the others of its campaign.
func (c *club) together(r *room) (rooms []*room) {
	for _, other := range c.rooms {
		if other == r || (r.home != "" && other.home == r.home) {
			rooms = append(rooms, other)
		}
	}
	return rooms
}

func (c *club) mentioned(text string) []string {
	var ids []string
	for _, mention := range anyMention.FindAllStringSubmatch(text, -1) {
		ids = append(ids, mention[1])
	}
	return c.namesOf(ids)
}

func (c *club) namesOf(ids []string) (people []string) {
	for _, id := range ids {
		people = append(people, strings.ToLower(c.driver.Discord().UserByID(id).Name))
	}
	return people
}

// readLog takes in what a table's log has gained.
func (c *club) readLog(r *room, news []surveyedEntry, before sheetPlaces) {
	c.sheets.dateMovements(r, news)
	for _, entry := range news {
		switch {
		case entry.Undone:
			c.sheets.undo(r, entry.Seq)
		case entry.Type == "reveal":
			c.checkReveal(r, entry)
			for _, racer := range entry.Racers {
				c.sheets.spend(r, racer.Name, racer.Spend, entry.Seq, before)
			}
		case entry.Type == "result":
			// The result's post tells everyone that no further round is coming.
			c.orders = slices.DeleteFunc(c.orders, func(o *sealedOrder) bool { return o.room == r })
			c.handOverPrize(r, entry)
			for _, racer := range entry.Standings {
				c.sheets.finished[sheetAt{r, racer.Name}]++
			}
		}
	}
	c.checkOrdersCanBeRevealed(r)
}

// clubReaders are the ways to read at a table. checkShown looks through what they give.
var clubReaders = []func(c *club, person string, r *room){
	(*club).checkSheets, (*club).checkSheets, (*club).checkStandings,
	reading("/table log"), reading("/table export"), reading("/table list"),
	reading("/campaign show"), reading("/campaign export"),
	reading("/recap"), reading("/recap scene:GUESS"), reading("suggest /recap scene:"),
	reading("/notebook show"), reading("/notebook show name:GUESS"), reading("suggest /notebook show name:"),
	reading("/notebook show case:GUESS"), reading("suggest /notebook show case:"), reading("suggest /race prize:"),
	reading("/counter"), reading("suggest /counter name:"), reading("/gm screen"),
	reading("/noir board"), reading("/track list"),
	reading("/character show character:GUESS"), reading("/character export character:GUESS"),
	reading("suggest /character show character:"), reading("suggest /character copy character:"),
}

// reading makes a reader of a command. GUESS is a secret word without its last
// letter: a refusal may repeat what was typed, and must not complete it.
func reading(command string) func(*club, string, *room) {
	return func(c *club, person string, r *room) {
		word := oneOf(c, c.secrets.all...).word
		c.read(person, r, "%s", strings.Replace(command, "GUESS", word[:len(word)-1], 1))
	}
}

// lookAround has someone use so many of the readers, chosen at random.
func (c *club) lookAround(person string, r *room, readers int) {
	for _, i := range c.random.Perm(len(clubReaders))[:min(readers, len(clubReaders))] {
		clubReaders[i](c, person, r)
	}
	c.checkShown()
}
