package bot

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// clubMove is something that people do at a table. Its play reports false, having changed
// nothing, if it makes no sense there now. The bot may refuse one that does.
type clubMove struct {
	weight int
	play   func(*club, *room) bool
	reach  moveReach
}

// moveReach is what a move can change of what a survey asks about.
type moveReach int

const (
	reachesNothing moveReach = iota // but who is GM, where nobody was
	reachesScene
	reachesCast // or the GMs
	reachesEveryTable
)

var clubMoves = []clubMove{
	{4, (*club).startCampaign, reachesEveryTable},
	{12, (*club).link, reachesEveryTable},
	{6, (*club).unlink, reachesEveryTable},
	{5, (*club).joinCampaign, reachesCast},
	{4, (*club).bring, reachesCast},
	{3, (*club).addGM, reachesCast},
	{2, (*club).removeGM, reachesCast},
	{3, (*club).claim, reachesCast},
	{2, (*club).endCampaign, reachesEveryTable},
	{3, (*club).exportCampaign, reachesNothing},
	{4, (*club).importCampaign, reachesEveryTable},
	{1, (*club).forgetMe, reachesEveryTable},
	{2, (*club).openSeason, reachesNothing},

	{7, (*club).createCharacter, reachesCast},
	{3, (*club).give, reachesCast},
	{4, (*club).changePool, reachesScene},
	{1, (*club).refreshOwnPool, reachesScene},

	{3, (*club).createHiddenNPC, reachesNothing},
	{1, (*club).hideOpenNPC, reachesNothing},
	{1, (*club).unhideAndUndo, reachesNothing},
	{2, (*club).askAgainstHiddenThreat, reachesNothing},
	{2, (*club).askEveryone, reachesNothing},
	{2, (*club).rollToGM, reachesNothing},
	{2, (*club).narrate, reachesNothing},
	{1, (*club).keepMessage, reachesNothing},
	{1, (*club).retractPost, reachesNothing},
	{1, (*club).saveTrack, reachesNothing},

	{4, (*club).writeEntry, reachesNothing},
	{3, (*club).showEntryAndUndo, reachesNothing},
	{2, (*club).tellEntry, reachesNothing},
	{1, (*club).closeCase, reachesNothing},
	{3, (*club).startCounter, reachesNothing},
	{1, (*club).showCounterAndUndo, reachesNothing},
	{4, (*club).offerSecretPrize, reachesScene},
	{2, (*club).winPrizeAndUndo, reachesCast},

	{16, (*club).openRace, reachesScene},
	{3, (*club).seatNPC, reachesScene},
	{60, (*club).seal, reachesNothing},
	{10, (*club).resolve, reachesScene},
	{12, (*club).rematch, reachesScene},
	{1, (*club).endScene, reachesScene},
	{9, (*club).undo, reachesCast},
}

func (c *club) pickMove() clubMove {
	total := 0
	for _, move := range clubMoves {
		total += move.weight
	}
	pick := c.random.IntN(total)
	for _, move := range clubMoves {
		pick -= move.weight
		if pick < 0 {
			return move
		}
	}
	panic("the weights add up to more than the pick")
}

// gmOf picks one of a table's GMs who can open its room, or nobody.
func (c *club) gmOf(r *room) string {
	return oneOf(c, slices.DeleteFunc(slices.Clone(r.gms), func(gm string) bool { return !slices.Contains(r.members, gm) })...)
}

// wouldBeGM is mostly a GM, and otherwise anyone who might try their luck.
func (c *club) wouldBeGM(r *room) string {
	if gm := c.gmOf(r); gm != "" && c.random.IntN(6) > 0 {
		return gm
	}
	return oneOf(c, r.members...)
}

// players lists the characters at a table whose players can open its room.
func (c *club) players(r *room) (listed []listedCharacter) {
	for _, who := range slices.Concat(r.cast, r.local) {
		if slices.Contains(r.members, who.player) {
			listed = append(listed, who)
		}
	}
	return listed
}

// entrust does something by which a person, if the bot accepts it, opens their secrets to the table's GMs.
func (c *club) entrust(person string, r *room, format string, args ...any) answer {
	a := c.confirmed(person, r, format, args...)
	if a.accepted() {
		c.secrets.trusting = person
	}
	return a
}

func (c *club) startCampaign(r *room) bool {
	if r.home != "" {
		return false
	}
	c.entrust(c.wouldBeGM(r), r, "/campaign start name:%s pools:%s", c.coin("Saga"), oneOf(c, "carry", "carry", "fresh"))
	return true
}

func (c *club) link(r *room) bool {
	target := oneOf(c, c.rooms...)
	gm := c.gmOf(target)
	if r.home != "" || target.home == "" || !slices.Contains(r.members, gm) {
		return false
	}
	c.entrust(oneOf(c, gm, gm, c.wouldBeGM(r)), r, "/campaign link campaign:%s", target.home)
	return true
}

func (c *club) unlink(r *room) bool {
	if r.home == "" || r.home == r.id || (!r.linked && c.random.IntN(12) > 0) {
		return false
	}
	c.confirmed(c.wouldBeGM(r), r, "/campaign unlink")
	return true
}

func (c *club) joinCampaign(r *room) bool {
	person := c.wouldBeGM(r)
	if r.home != "" || !c.read(person, r, "/campaign show").offers("Join the campaign") {
		return false
	}
	c.entrust(person, r, "press Join the campaign")
	return true
}

func (c *club) bring(r *room) bool {
	person := c.wouldBeGM(r)
	if r.home == "" || !c.read(person, r, "/campaign show").offers("Bring into the cast") {
		return false
	}
	a := c.do(person, r, "press Bring into the cast")
	for _, s := range c.secrets.all {
		if a.accepted() && s.thread == r && s.about != "" && strings.Contains(a.text, s.about) {
			s.thread = nil
		}
	}
	return true
}

func (c *club) addGM(r *room) bool {
	if len(r.gms) == 0 {
		return false
	}
	c.entrust(c.wouldBeGM(r), r, "/gm add user:%s", oneOf(c, r.members...))
	return true
}

func (c *club) removeGM(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" {
		return false
	}
	c.confirmed(c.wouldBeGM(r), r, "/gm remove user:%s", gm)
	return true
}

func (c *club) claim(r *room) bool {
	if len(r.gms) > 0 && c.random.IntN(4) > 0 {
		return false
	}
	c.entrust(oneOf(c, r.members...), r, "/gm claim")
	return true
}

func (c *club) endCampaign(r *room) bool {
	if r.home == "" {
		return false
	}
	if oneOf(c, true, false) {
		c.exportCampaign(r)
		c.checkShown()
	}
	if c.confirmed(c.wouldBeGM(r), r, "/campaign end").accepted() {
		delete(c.sheets.closed, r.home)
	}
	return true
}

// campaignFile is a campaign.json that someone has saved.
type campaignFile struct {
	owner string
	data  []byte
}

func (c *club) exportCampaign(r *room) bool {
	if r.home == "" {
		return false
	}
	person := c.wouldBeGM(r)
	if data := c.do(person, r, "/campaign export").file("campaign.json"); data != nil {
		c.files = append(c.files, campaignFile{person, data})
	}
	return true
}

func (c *club) importCampaign(r *room) bool {
	file := oneOf(c, c.files...)
	if !slices.Contains(r.members, file.owner) || (r.home != "" && c.random.IntN(3) > 0) {
		return false
	}
	if err := os.WriteFile(filepath.Join(c.driver.Dir(), "campaign.json"), file.data, 0o600); err != nil {
		c.t.Fatal(err)
	}
	if !c.entrust(file.owner, r, "/campaign import file:campaign.json").accepted() {
		return true
	}
	c.secrets.restored = c.secrets.in(string(file.data))
	var saved struct{ Characters []surveyedSheet }
	if err := json.Unmarshal(file.data, &saved); err != nil {
		c.fail("campaign.json can't be read: %v", err)
	}
	for _, sheet := range saved.Characters {
		c.sheets.restored[sheet.Name] = sheet.Abilities["Driving"].Pool
	}
	clear(c.sheets.closed)
	return true
}

func (c *club) forgetMe(r *room) bool {
	person := oneOf(c, r.members...)
	c.confirmed(person, r, "/me forget")
	c.orders = slices.DeleteFunc(c.orders, func(o *sealedOrder) bool { return o.sealer == person })
	clear(c.sheets.closed)
	return true
}

func (c *club) openSeason(r *room) bool {
	if r.home == "" {
		return false
	}
	c.do(c.wouldBeGM(r), r, "/campaign season")
	c.checkClosedSeason(r)
	return true
}

func (c *club) createCharacter(r *room) bool {
	name := c.coin("Pc")
	c.keepInThread(r, name, "a character who was made in a private thread")
	player := oneOf(c, r.members...)
	if c.do(player, r, "/character create name:%s", name).accepted() {
		c.sheets.names = append(c.sheets.names, name)
		c.sheets.pools[sheetHolder{name: name, room: r}] = []int{fullDriving}
		r.local = append(r.local, listedCharacter{name, player})
	}
	return true
}

func (c *club) give(r *room) bool {
	who := oneOf(c, c.players(r)...)
	if who.name == "" {
		return false
	}
	c.confirmed(oneOf(c, who.player, c.wouldBeGM(r)), r, "/character give character:%s user:%s", who.name, oneOf(c, r.members...))
	return true
}

func (c *club) changePool(r *room) bool {
	who := oneOf(c, c.players(r)...)
	if who.name == "" {
		return false
	}
	c.checkPool(who.player, r, who.name)
	by := -1 - c.random.IntN(3)
	if c.do(who.player, r, "/character pool character:%s ability:Driving change:%d", who.name, by).accepted() {
		c.sheets.move(r, who.name, by)
	}
	return true
}

func (c *club) refreshOwnPool(r *room) bool {
	who := oneOf(c, c.players(r)...)
	if who.name == "" {
		return false
	}
	racing := c.racesElsewhere(r, who.name)
	if !c.do(who.player, r, "/character refresh character:%s", who.name).accepted() {
		return true
	}
	if racing && !slices.Contains(r.gms, who.player) {
		c.fail("a player refills a pool in mid-race, from another table: %s", who.name)
	}
	c.sheets.refill(r, who.name)
	return true
}

// createNPC makes an NPC with notes. It returns the secret of its name, or nil if it was refused.
func (c *club) createNPC(gm string, r *room, options string) *secret {
	name, notes := c.coin("Npc"), c.coin("notes")
	if !c.do(gm, r, "/character create name:%s notes:%s %s", name, notes, options).accepted() {
		return nil
	}
	c.keepForGMs(gm, r, notes, "an NPC's notes").about = name
	return c.keepForGMs(gm, r, name, "the name of an NPC whom they have not met")
}

func (c *club) createHiddenNPC(r *room) bool {
	c.createNPC(c.wouldBeGM(r), r, "hidden:true")
	return true
}

func (c *club) hideOpenNPC(r *room) bool {
	gm := c.wouldBeGM(r)
	if npc := c.createNPC(gm, r, "npc:true"); npc != nil {
		npc.unposted = true
		npc.guarded = c.do(gm, r, "/character edit character:%s hidden:true", npc.word).accepted()
	}
	return true
}

func (c *club) unhideAndUndo(r *room) bool {
	gm := c.wouldBeGM(r)
	if npc := c.createNPC(gm, r, "hidden:true"); npc != nil {
		npc.unposted = true
		c.do(gm, r, "/character edit character:%s hidden:false", npc.word)
		npc.guarded = c.confirmed(gm, r, "/gm undo").accepted()
	}
	return true
}

func (c *club) askAgainstHiddenThreat(r *room) bool {
	gm, who := c.gmOf(r), oneOf(c, c.players(r)...)
	if gm == "" || who.name == "" {
		return false
	}
	name, tag := c.coin("Threat"), c.coin("tag")
	c.keepForGMs(gm, r, name, "the name of a hidden threat")
	c.keepForGMs(gm, r, tag, "a hidden threat's tag").about = name
	c.do(gm, r, "/noir threat name:%s tags:%s hidden:true", name, tag)
	if c.do(gm, r, "/gm ask who:%s against:%s secret:true", who.name, name).accepted() && oneOf(c, true, false) {
		c.do(who.player, r, "/check asked:true")
	}
	return true
}

func (c *club) askEveryone(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" {
		return false
	}
	c.do(gm, r, "/gm ask who:all ability:Sense Trouble")
	return true
}

func (c *club) rollToGM(r *room) bool {
	if len(r.gms) == 0 {
		return false
	}
	roller := oneOf(c, r.members...)
	s := c.keepForGMs(roller, r, c.coin("roll"), "what a roll to the GM was for")
	s.witnesses[roller] = true
	s.keepers[roller] = slices.Contains(r.gms, roller)
	c.do(roller, r, "/roll dice:d20 to:gm for:%s", s.word)
	return true
}

func (c *club) narrate(r *room) bool {
	c.do(c.wouldBeGM(r), r, "/say text:%s", c.keepInThread(r, c.coin("story"), "a private thread's story").word)
	return true
}

// keepMessage adds to the story what someone wrote without Jehu.
func (c *club) keepMessage(r *room) bool {
	author, word := oneOf(c, r.members...), c.keepInThread(r, c.coin("story"), "a private thread's message").word
	c.driver.Do("in", r.name)
	c.driver.Do("write", author, word)
	c.act(oneOf(c, author, c.wouldBeGM(r)), r, "apps", "Add to the story", word)
	return true
}

// retractPost takes back a new post, which nobody may then be shown again.
func (c *club) retractPost(r *room) bool {
	author, s := c.wouldBeGM(r), c.keepInThread(r, c.coin("story"), "a post that is retracted, or a private thread's")
	if !c.do(author, r, "/say text:%s", s.word).accepted() || !c.posted() {
		return true
	}
	editor := oneOf(c, author, oneOf(c, r.members...))
	if c.act(editor, r, "apps", "Edit or retract", s.word).Form == nil {
		return true
	}
	standsIn := len(r.gms) == 0 && slices.Contains(r.hosts, editor)
	if editor != author && !slices.Contains(r.gms, editor) && !standsIn {
		c.fail("%s may change a post of %s's", editor, author)
	}
	c.checkShown()
	s.guarded = c.do(editor, r, "submit retract=true").accepted()
	return true
}

func (c *club) saveTrack(r *room) bool {
	c.do(c.wouldBeGM(r), r, "/track save name:%s length:9", c.keepInThread(r, c.coin("Track"), "a track that was made in a private thread").word)
	return true
}

func (c *club) openRace(r *room) bool {
	racers := c.players(r)
	if r.phase == "running" || len(racers) < 2 {
		return false
	}
	gm := c.wouldBeGM(r)
	if r.phase != "lobby" {
		name := c.keepInThread(r, c.coin("Race"), "the name of a private thread's race").word
		if c.do(gm, r, "/race name:%s length:%d", name, oneOf(c, 2, 2, 30)).accepted() {
			r.hosts = append(r.hosts, gm)
		}
	}
	c.random.Shuffle(len(racers), func(i, j int) { racers[i], racers[j] = racers[j], racers[i] })
	for _, who := range racers[:min(len(racers), 3)] {
		c.do(who.player, r, "/scene join character:%s", who.name)
	}
	c.do(gm, r, "/scene start")
	return true
}

func (c *club) seatNPC(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" || !r.live() {
		return false
	}
	known := c.secrets.in(c.read(gm, r, "/character list").text)
	npc := oneOf(c, slices.DeleteFunc(known, func(s *secret) bool { return !strings.HasPrefix(s.word, "Npc") })...)
	if npc == nil {
		return false
	}
	if c.do(gm, r, "/scene npc name:%s style:steady", npc.word).accepted() {
		npc.tell(r)
	}
	return true
}

func (c *club) seal(r *room) bool {
	if r.phase != "running" {
		return false
	}
	who := oneOf(c, slices.DeleteFunc(c.players(r), func(who listedCharacter) bool { return !slices.Contains(r.seated, who.name) })...)
	if who.name == "" {
		return false
	}
	order := &sealedOrder{room: r, racer: who.name, sealer: who.player, spend: c.random.IntN(4)}
	narration := ""
	standing := slices.IndexFunc(c.orders, func(o *sealedOrder) bool { return o.room == r && o.racer == who.name && !o.warned })
	if standing >= 0 && oneOf(c, true, false) {
		order.narration = c.orders[standing].narration
	} else {
		order.narration = c.keepInThread(r, c.coin("order"), "a sealed order")
		order.narration.guarded, order.narration.witnesses[who.player] = true, true
		narration = "narration:" + order.narration.word
	}
	if c.do(who.player, r, "/spend character:%s points:%d %s", who.name, order.spend, narration).accepted() {
		c.takeOrder(r, who.name)
		c.orders = append(c.orders, order)
	}
	if c.posted() {
		c.survey(r, reachesScene)
	}
	return true
}

func (c *club) resolve(r *room) bool {
	if r.phase != "running" {
		return false
	}
	c.confirmed(c.wouldBeGM(r), r, "/gm resolve")
	return true
}

// rematch opens the last race's lobby again, and presses Refresh all in it.
func (c *club) rematch(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" || r.phase != "over" || !c.press(gm, r, "Rematch") {
		return false
	}
	c.survey(r, reachesScene)
	if r.phase != "lobby" || !c.press(gm, r, "Refresh all") {
		return true
	}
	for _, name := range r.seated {
		if !c.racesElsewhere(r, name) {
			c.sheets.refill(r, name)
		}
	}
	c.survey(r, reachesScene)
	for _, name := range c.sheets.listedIn(strings.Join(r.seated, " ")) {
		c.checkPool(gm, r, name)
	}
	return true
}

// press reports false if the person can see no such button.
func (c *club) press(person string, r *room, label string) bool {
	c.driver.Do("in", r.name)
	discord := c.driver.Discord()
	visible := answer{}
	visible.Messages = discord.ChannelByID(r.id).SeenBy(discord.User(person))
	if !visible.offers(label) {
		return false
	}
	c.do(person, r, "press %s", label)
	return true
}

func (c *club) endScene(r *room) bool {
	if !r.live() {
		return false
	}
	c.confirmed(c.wouldBeGM(r), r, "/scene end")
	return true
}

func (c *club) undo(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" {
		return false
	}
	question := c.do(gm, r, "/gm undo")
	if !question.offers("Confirm") || !c.do(gm, r, "press Confirm").accepted() {
		return true
	}
	// To take back the hiding of an NPC opens it to be looked up.
	for _, s := range c.secrets.in(question.text) {
		if s.unposted && strings.Contains(question.text, "is hidden") {
			s.guarded = false
		}
	}
	c.checkClosedSeason(oneOf(c, c.together(r)...))
	return true
}
