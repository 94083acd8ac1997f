package bot

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The model follows each player's character's Driving pool. Where the rules leave a
// choice, as when two copies of a sheet meet, it allows each value until it sees one.

const fullDriving = 20

// sheetAt is a character as one table knows them.
type sheetAt struct {
	room *room
	name string
}

// sheetHolder is where one pool is kept: in a campaign, or else at a table or in a seat there.
type sheetHolder struct {
	name, home string
	room       *room
	seat       bool
}

// poolMovement is a change that an undo would move back.
type poolMovement struct {
	sheetAt
	by    int
	seq   int64 // the log entry that made it, or 0 until that is known
	seat  bool
	vague bool // the model can't tell how far it moved
}

type sheetBook struct {
	names []string
	// pools has the values that each pool may have. One that is missing may have any.
	pools     map[sheetHolder][]int
	movements []poolMovement
	// restored has the pools in the file that the last move imported.
	restored map[string]int
	// unsettled has those whose table changed campaigns while they were seated, so that
	// the rules don't say whether a pool there is the seat's or the sheet's.
	unsettled map[sheetAt]bool
	finished  map[sheetAt]int // races
	// split has the names that have come to mean two characters.
	split map[string]bool
	// closed has the first season's standings as the outsider saw them once it was over, by home.
	closed map[string]string
}

func newSheetBook() sheetBook {
	return sheetBook{
		split: map[string]bool{},
		pools: map[sheetHolder][]int{}, restored: map[string]int{},
		unsettled: map[sheetAt]bool{}, finished: map[sheetAt]int{}, closed: map[string]string{},
	}
}

// listedIn returns the players' characters that a text names.
func (b *sheetBook) listedIn(text string) (names []string) {
	for _, name := range b.names {
		if strings.Contains(text, name) {
			names = append(names, name)
		}
	}
	return names
}

func (r *room) holderOf(name string) sheetHolder {
	if r.fresh && r.seats(name) {
		return sheetHolder{name: name, room: r, seat: true}
	}
	return r.sheetHolderOf(name)
}

// sheetHolderOf is holderOf for the sheet itself, whatever a seat has.
func (r *room) sheetHolderOf(name string) sheetHolder {
	if r.inCast(name) {
		return sheetHolder{name: name, home: r.home}
	}
	return sheetHolder{name: name, room: r}
}

func (r *room) knows(name string) bool {
	return r.inCast(name) || slices.ContainsFunc(r.local, func(who listedCharacter) bool { return who.name == name })
}

func (r *room) seats(name string) bool { return r.live() && slices.Contains(r.seated, name) }

// sheetPlaces says of each character at each table where their pool is kept, and whether they are seated.
type sheetPlaces map[sheetAt]sheetPlace

type sheetPlace struct {
	holder sheetHolder
	seated bool
	known  bool // the table has the character at all
}

func (c *club) sheetPlaces() sheetPlaces {
	places := sheetPlaces{}
	for _, r := range c.rooms {
		for _, name := range c.sheets.names {
			places[sheetAt{r, name}] = sheetPlace{r.holderOf(name), r.seats(name), r.knows(name)}
		}
	}
	return places
}

// followSheets carries pools over to the holders that a move has given them. The receiver is a
// table of the campaign that an imported file has filled.
func (c *club) followSheets(receiver *room, before sheetPlaces) {
	b := &c.sheets
	sources := map[sheetHolder][]sheetHolder{}
	for at, was := range before {
		from, to := was.holder, at.room.holderOf(at.name)
		switch {
		case from == to:
			sources[to] = append(sources[to], from)
		case was.seated && at.room.seats(at.name):
			b.unsettled[at] = true
			b.forget(at.name)
		case to.seat:
			delete(b.pools, to)
		case from.seat:
			sources[to] = append(sources[to], to)
		case was.known:
			sources[to] = append(sources[to], from)
		}
	}
	b.merge(sources)
	for at, was := range before {
		if b.unsettled[at] && (was.seated || at.room.seats(at.name)) {
			b.forget(at.name)
		}
	}
	for name, pool := range b.restored {
		holder := receiver.sheetHolderOf(name)
		b.pools[holder] = []int{pool}
		if slices.ContainsFunc(c.together(receiver), func(r *room) bool { return r.phase == "running" && r.seats(name) }) {
			delete(b.pools, holder)
		}
	}
	clear(b.restored)
}

// merge allows each holder the values that any of its sources had.
func (b *sheetBook) merge(sources map[sheetHolder][]sheetHolder) {
	was := maps.Clone(b.pools)
	for to, holders := range sources {
		var pools []int
		for _, from := range holders {
			if len(was[from]) == 0 {
				pools = nil
				break
			}
			pools = append(pools, was[from]...)
		}
		slices.Sort(pools)
		b.pools[to] = slices.Compact(pools)
	}
}

// forget allows a character's pools any value, until they are next seen.
func (b *sheetBook) forget(name string) {
	maps.DeleteFunc(b.pools, func(holder sheetHolder, _ []int) bool { return holder.name == name })
}

func (b *sheetBook) shift(holder sheetHolder, by int) {
	var moved []int
	for _, pool := range b.pools[holder] {
		moved = append(moved, max(0, pool+by))
		if pool+by > fullDriving {
			moved = append(moved, fullDriving)
		}
	}
	b.pools[holder] = moved
}

// move records that a command has changed a pool.
func (b *sheetBook) move(r *room, name string, by int) {
	holder := r.holderOf(name)
	b.shift(holder, by)
	b.movements = append(b.movements, poolMovement{sheetAt: sheetAt{r, name}, by: by, seat: holder.seat})
}

// refill records that a pool was refreshed, or may have been.
func (b *sheetBook) refill(r *room, name string) {
	holder := r.holderOf(name)
	if len(b.pools[holder]) > 0 {
		b.pools[holder] = append(slices.Clone(b.pools[holder]), fullDriving)
	}
	b.movements = append(b.movements, poolMovement{sheetAt: sheetAt{r, name}, vague: true})
}

// spend records what a reveal took. It goes by where pools were before it, since it may have ended the race.
func (b *sheetBook) spend(r *room, name string, points int, seq int64, before sheetPlaces) {
	if place, isPlayers := before[sheetAt{r, name}]; isPlayers {
		b.shift(place.holder, -points)
		b.movements = append(b.movements, poolMovement{sheetAt: sheetAt{r, name}, by: -points, seq: seq, seat: place.holder.seat})
	}
}

// dateMovements ties the last move's movements to the newest entry that it logged.
func (b *sheetBook) dateMovements(r *room, news []surveyedEntry) {
	for i, movement := range b.movements {
		if movement.room == r && movement.seq == 0 && len(news) > 0 {
			b.movements[i].seq = news[len(news)-1].Seq
		}
	}
}

func (b *sheetBook) undo(r *room, seq int64) {
	for _, movement := range b.movements {
		switch {
		case movement.room != r || movement.seq != seq:
		case movement.vague:
			b.forget(movement.name)
		case movement.seat:
			b.shift(sheetHolder{name: movement.name, room: r, seat: true}, -movement.by)
		default:
			b.shift(r.sheetHolderOf(movement.name), -movement.by)
		}
	}
}

// couldBeShort reports whether a pool may hold less than a spend.
func (b *sheetBook) couldBeShort(r *room, name string, spend int) bool {
	pools := b.pools[r.holderOf(name)]
	return len(pools) == 0 || slices.Min(pools) < spend
}

// racesElsewhere reports whether a character's sheet is in a running scene at another table.
func (c *club) racesElsewhere(r *room, name string) bool {
	return slices.ContainsFunc(c.together(r), func(other *room) bool {
		return other != r && other.phase == "running" && slices.Contains(other.seated, name) && other.holderOf(name) == r.holderOf(name)
	})
}

var shownDriving = regexp.MustCompile(`Driving (\d+)`)

// checkPool reads a character's sheet at a table, if it is known there.
func (c *club) checkPool(person string, r *room, name string) {
	shown := shownDriving.FindStringSubmatch(c.read(person, r, "/character show character:%s", name).text)
	if shown == nil || slices.ContainsFunc(c.rooms, func(r *room) bool { return c.sheets.unsettled[sheetAt{r, name}] && r.seats(name) }) {
		return
	}
	pool, _ := strconv.Atoi(shown[1])
	holder := r.holderOf(name)
	if allowed := c.sheets.pools[holder]; len(allowed) > 0 && !slices.Contains(allowed, pool) {
		c.fail("a pool moves by itself: %s has Driving %d in #%s, and should have one of %v", name, pool, r.name, allowed)
	}
	c.sheets.pools[holder] = []int{pool}
}

func (c *club) checkSheets(person string, r *room) {
	list := c.read(person, r, "/character list").text
	names := c.sheets.listedIn(list)
	for _, name := range names {
		if strings.Count(list, "- "+name) > 1 {
			c.fail("a character has two sheets: %s in #%s:\n%s", name, r.name, list)
		}
	}
	if len(names) > 0 {
		c.checkPool(person, r, oneOf(c, names...))
	}
}

var standingsRow = regexp.MustCompile(`(?m)^\d+\. (\w+).* · (\d+) races?,.*$`)

func (c *club) checkStandings(person string, r *room) {
	standings := c.read(person, r, "/campaign standings").text
	seen := map[string]bool{}
	for _, row := range standingsRow.FindAllStringSubmatch(standings, -1) {
		name, visible := row[1], 0
		if seen[name] && !c.sheets.split[name] {
			c.fail("a character has two rows: %s in #%s:\n%s", name, r.name, standings)
		}
		seen[name] = true
		for _, other := range c.rooms {
			if slices.Contains(other.members, person) {
				visible += c.sheets.finished[sheetAt{other, name}]
			}
		}
		if races, _ := strconv.Atoi(row[2]); races > visible {
			c.fail("%s is shown a private thread's results, or a race twice: %s ran %d where they can see:\n%s", person, name, visible, standings)
		}
	}
}

// checkClosedSeason compares a campaign's first season, once it is over, with how it was.
func (c *club) checkClosedSeason(r *room) {
	if r.home == "" || r.private {
		return
	}
	if second := c.read(clubOutsider, r, "/campaign standings season:2"); !second.accepted() {
		return
	}
	rows := fmt.Sprint(standingsRow.FindAllString(c.read(clubOutsider, r, "/campaign standings season:1").text, -1))
	if was, known := c.sheets.closed[r.home]; known && was != rows {
		c.fail("a closed season changes: from %s to %s", was, rows)
	}
	c.sheets.closed[r.home] = rows
}
