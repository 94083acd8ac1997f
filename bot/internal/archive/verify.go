package archive

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/rules/dice"
)

// chain is one hash chain, as far as a log has used it.
type chain struct {
	anchor *journal.Head
	last   dice.Link
	rolls  int
}

// audit follows a log's chains. Only the current one and later ones can roll.
type audit struct {
	chains  []*chain
	anchors map[dice.Link]bool
	// current is the index of the chain that rolled last.
	current int
	rolls   int
	faces   map[journal.Die]int
	// secret counts the checks whose Danger dice can't be checked.
	secret int
}

// Verify re-derives every open die in the files of one export, given in any order,
// works out each entry's arithmetic again, and writes a report. Its error names the first entry at fault.
func Verify(files [][]byte, report io.Writer) error {
	log, lastSeq, err := wholeLog(files)
	if err != nil {
		return err
	}
	a := audit{anchors: map[dice.Link]bool{}, faces: map[journal.Die]int{}}
	for i, e := range log {
		event, err := journal.DecodeBounded(e.Body)
		if err != nil {
			return fmt.Errorf("entry %d: %w", e.Seq, err)
		}
		h := event.Header()
		err = cmp.Or(a.follow(event), checkArithmetic(event))
		if want := int64(i + 1); err == nil && e.Seq != want {
			err = fmt.Errorf("entry %d should be here: an entry is missing or out of order", want)
		}
		if err != nil {
			return fmt.Errorf("entry %d (%s): %w", h.Seq, chat.Clean(string(h.Type)), err)
		}
	}
	a.write(report, len(log), lastSeq)
	return nil
}

// wholeLog joins the logs of an export's files, and returns where the export says that its log ends.
func wholeLog(files [][]byte) (log []Entry, lastSeq int64, err error) {
	type part struct {
		heading
		Log []json.RawMessage `json:"log"`
	}
	parts := make([]part, len(files))
	for i, data := range files {
		p := &parts[i]
		if err := cmp.Or(decode(data, p), checkFormat(p.Format)); err != nil {
			return nil, 0, err
		}
		if p.Log == nil {
			return nil, 0, errors.New("that file has no log: use the table.json from /table export")
		}
		if p.Export != parts[0].Export {
			return nil, 0, errors.New("those files are from different exports")
		}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(a.Part, b.Part) })
	if parts[0].Part > 1 {
		return nil, 0, errors.New("that file continues a log: give table.json too")
	}
	for _, p := range parts {
		entries, err := readLog(p.Log)
		if err != nil {
			return nil, 0, err
		}
		log, lastSeq = append(log, entries...), p.LastSeq
	}
	return log, lastSeq, nil
}

// follow notes an anchor, or checks that a roll has the next link of a chain and the dice of that link.
func (a *audit) follow(e journal.Event) error {
	h := e.Header()
	if h.Type != journal.TypeAnchor && h.Link == "" && len(h.Rolled)+len(e.Dice()) == 0 {
		return nil
	}
	link, err := dice.ParseLink(h.Link)
	if err != nil {
		return fmt.Errorf("its link is missing or unreadable: %w", err)
	}
	if h.Type == journal.TypeAnchor {
		if a.anchors[link] {
			return errors.New("it repeats an earlier anchor")
		}
		a.anchors[link] = true
		a.chains = append(a.chains, &chain{anchor: &journal.Head{Seq: h.Seq, At: h.At, Link: h.Link}, last: link})
		return nil
	}
	before := link.Hash()
	at := slices.IndexFunc(a.chains[a.current:], func(c *chain) bool { return c.last == before })
	if at < 0 {
		return errors.New("its link hashes to neither the link before it nor an unused anchor: a roll is changed, missing or out of order")
	}
	a.current += at
	a.chains[a.current].last = link
	a.chains[a.current].rolls++
	a.rolls++
	if check, ok := e.(*journal.Check); ok && check.Terms != "" {
		a.secret++
	}
	return a.rederive(link, h.Rolled, e.Dice())
}

// rederive checks that the link gives the dice listed as rolled, and that the entry's own keys report the same.
func (a *audit) rederive(link dice.Link, rolled, reported []journal.Die) error {
	const fewestSides, mostSides = 2, 100
	roll := link.Roller()
	for i, die := range rolled {
		if die.Sides < fewestSides || die.Sides > mostSides {
			return fmt.Errorf("die %d has %d sides", i+1, die.Sides)
		}
		if face := roll(die.Sides); face != die.Face {
			return fmt.Errorf("die %d is listed as %d, but its link gives %d", i+1, die.Face, face)
		}
		a.faces[die]++
	}
	if !slices.Equal(rolled, reported) {
		return fmt.Errorf("it reports the dice %s, but rolled %s", listFaces(reported), listFaces(rolled))
	}
	return nil
}

func listFaces(rolled []journal.Die) string {
	faces := make([]string, len(rolled))
	for i, die := range rolled {
		faces[i] = strconv.Itoa(die.Face)
		if die.Sides != 6 {
			faces[i] += fmt.Sprintf(" (d%d)", die.Sides)
		}
	}
	return "[" + strings.Join(faces, " ") + "]"
}

func (a *audit) write(w io.Writer, entries int, lastSeq int64) {
	fmt.Fprintf(w, "OK: the dice of all %d rolls, in %d entries, follow from their anchors.\nThe arithmetic of each entry adds up.\n", a.rolls, entries)
	if a.secret > 0 {
		fmt.Fprintf(w, "Checks against secret Danger dice, which are not from the chain: %d. Their Action dice are.\n", a.secret)
	}
	if int64(entries) < lastSeq {
		fmt.Fprintf(w, "The log goes on to entry %d. Give its further files too, to check the rest.\n", lastSeq)
	}
	if len(a.chains) > 0 {
		fmt.Fprintln(w, "\nCompare these anchors with those posted in the channel:")
	}
	for i, c := range a.chains {
		fmt.Fprintf(w, "  %s  entry %d, %s, %d rolls", c.anchor.Link, c.anchor.Seq, c.anchor.At.Format(time.RFC3339), c.rolls)
		// The next anchor comes at half-way, so any sooner one is a fresh start.
		if replaced := i < len(a.chains)-1 && c.rolls < dice.ChainLength/2; c.rolls < dice.ChainLength && (i < a.current || replaced) {
			fmt.Fprint(w, "; ENDED EARLY, as a restore or an import does")
		}
		fmt.Fprintln(w)
	}
	var sizes []int
	for die := range a.faces {
		sizes = append(sizes, die.Sides)
	}
	slices.Sort(sizes)
	for _, sides := range slices.Compact(sizes) {
		fmt.Fprintf(w, "\nFaces of the d%d:", sides)
		for face := 1; face <= sides; face++ {
			fmt.Fprintf(w, "  %d: %d", face, a.faces[journal.Die{Sides: sides, Face: face}])
		}
		fmt.Fprintln(w)
	}
}
