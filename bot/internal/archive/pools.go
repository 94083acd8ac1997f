package archive

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// This file joins a spreadsheet's ratings to their pools, as "18/22", wherever it keeps the two apart.

// ratingsHeading finds the heading under which a record says Rating, as in the row
// "Ability, Rating, Pool" of one character's sheet. It is −1 if there is none.
func (g grid) ratingsHeading() int {
	for i := range g.headings {
		if slices.ContainsFunc(g.records, func(r record) bool { return typed.LabelOf(r.cell(i)) == typed.LabelRating }) {
			return i
		}
	}
	return -1
}

// title is the name that stands alone above one character's ratings, as "Noor" or "Name: Noor", or "".
func (g grid) title() string {
	for i, heading := range g.headings[:max(g.ratingsHeading(), 0)] {
		name := typed.WithoutLabel(heading, string(typed.LabelName))
		alone := !slices.ContainsFunc(g.records, func(r record) bool { return r.cell(i) != "" })
		if alone && name != "" && typed.LabelOf(name) == "" && !typed.MarksSecret(name) && sheet.Shorten(name, sheet.MaxName) == name {
			return name
		}
	}
	return ""
}

// mergePoolRecords makes one record of each Rating record and the Pool record beside it.
// Any other record, such as one of costs, is no character then, and a remark says so.
func (g *grid) mergePoolRecords(names int) (remarks []words.Phrase) {
	at := g.ratingsHeading()
	if at < 0 {
		return nil
	}
	labelled := func(label typed.Label) []record {
		return slices.DeleteFunc(slices.Clone(g.records), func(r record) bool { return typed.LabelOf(r.cell(at)) != label })
	}
	ratings, pools := labelled(typed.LabelRating), labelled(typed.LabelPool)
	for _, r := range g.records {
		switch label := typed.LabelOf(r.cell(at)); {
		case label == typed.LabelRating, label == typed.LabelPool && len(pools) == len(ratings):
		case r.cell(at) != "":
			remarks = append(remarks, words.Say("sheets.left_out", r.place, sheet.Shorten(r.cell(at), notesShown)))
		}
	}
	for n, merged := range ratings {
		for i, rating := range merged.cells {
			pool := ""
			if len(pools) == len(ratings) {
				pool = pools[n].cell(i)
			}
			switch {
			case i == at && i != names:
				merged.cells[i] = ""
			case i == at:
			case hasValue(rating) && hasValue(pool) && typed.LabelOf(g.headings[i]) == "":
				merged.cells[i] = pool + "/" + rating
			case typed.LabelOf(g.headings[i]) != "" || !hasValue(rating):
				merged.cells[i] = cmp.Or(rating, pool)
			}
		}
	}
	g.records = ratings
	return remarks[:min(len(remarks), maxSheets)]
}

// mergePoolColumns moves each cell under a heading such as "Driving pool" into that ability's own.
func (g *grid) mergePoolColumns() {
	for from, heading := range g.headings {
		ability, part, ok := headedAbility(heading)
		if !ok || part != typed.LabelPool {
			continue
		}
		to := slices.IndexFunc(g.headings, func(other string) bool {
			a, part, _ := headedAbility(other)
			return a == ability && part == typed.LabelRating
		})
		for _, r := range g.records {
			if hasValue(r.cell(to)) && hasValue(r.cell(from)) {
				r.cells[to], r.cells[from] = r.cells[from]+"/"+r.cells[to], ""
			}
		}
	}
}
