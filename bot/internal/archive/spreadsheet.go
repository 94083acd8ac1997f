package archive

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// maxSheets is the most characters in one spreadsheet.
const maxSheets = 20

func (s *Sheets) readGrid(g grid, unnamed string) error {
	if g.tooLarge {
		return refusal.Limit.Say("sheets.too_many_cells", maxCells)
	}
	for i, heading := range g.headings {
		if _, ok := typed.AbilityCalled(heading); ok && slices.ContainsFunc(g.headings[:i], func(h string) bool { return typed.Fold(h) == typed.Fold(heading) }) {
			return refusal.Ambiguous.Say("import.ability_twice", heading)
		}
	}
	names := g.nameColumn()
	unnamed = cmp.Or(g.title(), unnamed)
	s.Remarks = append(s.Remarks, g.mergePoolRecords(names)...)
	g.mergePoolColumns()
	for _, r := range g.records {
		filled := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return !hasValue(cell) })
		isFootnote := len(filled) == 1 && !g.saysNoValue(r) && names >= 0 && len(g.records) > 1
		switch {
		case len(filled) == 0, slices.Equal(r.cells, g.headings):
		case isFootnote, typed.LabelOf(filled[0]) == typed.LabelTotal:
			s.Remarks = append(s.Remarks[:min(len(s.Remarks), 3*maxSheets)], words.Say("sheets.left_out", r.place, sheet.Shorten(filled[0], notesShown)))
		case len(s.Cast) == maxSheets:
			return refusal.Limit.Say("sheets.too_many", maxSheets)
		default:
			name := r.cell(names)
			if names < 0 || typed.LabelOf(name) == typed.LabelRating {
				name = unnamed
			}
			if err := s.readRecord(g, r, names, name); err != nil {
				return refusal.At(r.place, err)
			}
		}
	}
	if len(s.Cast) == 0 {
		return refusal.Unreadable.Say("sheets.nobody")
	}
	return nil
}

// saysNoValue reports whether a record has a cell such as "n/a" under an ability, which a footnote would not.
func (g grid) saysNoValue(r record) bool {
	for i, heading := range g.headings {
		if _, _, ok := headedAbility(heading); ok && r.cell(i) != "" && !hasValue(r.cell(i)) {
			return true
		}
	}
	return false
}

// nameColumn finds the column that is headed Name. Failing that, it takes the first that
// holds a word and is not an ability's or a label's. It is −1 if there is neither.
func (g grid) nameColumn() int {
	if at := g.column(typed.LabelName); at >= 0 || len(g.records) == 0 {
		return at
	}
	for i, heading := range g.headings {
		_, _, ability := headedAbility(heading)
		if label := typed.LabelOf(heading); !ability && (label == "" || label == typed.LabelAbilities) && strings.ContainsFunc(g.records[0].cell(i), unicode.IsLetter) {
			return i
		}
	}
	return -1
}

func (s *Sheets) readRecord(g grid, r record, names int, name string) error {
	for len(r.cells) > len(g.headings) && !hasValue(r.cells[len(r.cells)-1]) {
		r.cells = r.cells[:len(r.cells)-1]
	}
	if len(r.cells) > len(g.headings) {
		return refusal.Unreadable.Say("sheets.no_heading", r.cells[len(r.cells)-1])
	}
	answer := r.cell(g.column(typed.LabelNPC))
	npc, ok := typed.YesOrNo(answer)
	if !ok && hasValue(answer) {
		return refusal.Unreadable.Say("sheets.yes_or_no", answer)
	}
	if kind := g.column(typed.LabelKind); typed.LabelOf(r.cell(kind)) == typed.LabelNPC {
		npc = true
	}
	d := newDraft("", npc)
	for i, cell := range r.cells {
		if cell != "" && !hasValue(cell) {
			if err := d.readNoValue(g.headings[i], cell); err != nil {
				return err
			}
			cell = ""
		}
		if cell != "" && i != names && typed.MarksSecret(g.headings[i]) {
			d.secrets = append(d.secrets, g.headings[i]+": "+cell)
			cell = ""
		}
		r.cells[i] = d.open(cell)
	}
	d.Name, _ = typed.CutSecrets(name)
	vehicle := r.cell(g.column(typed.LabelVehicle))
	if speed, maneuver := r.cell(g.column(typed.LabelSpeed)), r.cell(g.column(typed.LabelManeuver)); speed+maneuver != "" {
		vehicle += " " + typed.NoFraction(speed) + "/" + typed.NoFraction(maneuver)
	}
	if vehicle != "" {
		v, err := typed.Vehicle(vehicle)
		if err != nil {
			return err
		}
		d.Vehicle = sheet.Vehicle(v)
	}
	for i, cell := range r.cells {
		if cell == "" || i == names {
			continue
		}
		if err := d.readCell(g.headings[i], cell); err != nil {
			return err
		}
	}
	return s.add(d)
}

// readNoValue deals with a cell such as "n/a". An ability is then not had, but one with a
// free rating would get that in its place, and so is refused. A dash needs no remark.
func (d *draft) readNoValue(heading, cell string) error {
	ability, _, isAbility := headedAbility(heading)
	if begun, err := typed.Ability(heading); err == nil && typed.LabelOf(heading) == "" {
		ability, isAbility = begun, true
	}
	hasDefault := slices.Contains([]typed.Label{typed.LabelVehicle, typed.LabelSpeed, typed.LabelManeuver, typed.LabelMoxie, typed.LabelGrit, typed.LabelAbilities}, typed.LabelOf(heading))
	switch {
	case isAbility && ability.Free() > 0:
		return refusal.Unreadable.Say("sheets.no_rating", ability, cell, ability.Free())
	case hasDefault, isAbility && strings.ContainsFunc(cell, unicode.IsLetter):
		d.blanks = append(d.blanks, heading+": "+cell)
	}
	return nil
}

func (d *draft) readCell(heading, cell string) (err error) {
	switch label := typed.LabelOf(heading); label {
	case typed.LabelNPC, typed.LabelVehicle, typed.LabelSpeed, typed.LabelManeuver:
	case typed.LabelNotes:
		d.Notes += " " + cell
	case typed.LabelAbilities:
		var block typed.Block
		block, err = typed.StatBlock(cell)
		d.note(block.Name)
		d.take(block)
	case typed.LabelHitThreshold, typed.LabelArmor:
		d.keepDefences(typed.Defences(heading + ": " + typed.NoFraction(cell)))
		d.note(heading + ": " + cell)
	case typed.LabelMoxie:
		d.Moxie, err = typed.Number(typed.NoFraction(cell))
	case typed.LabelGrit:
		d.Grit, err = typed.Number(typed.NoFraction(cell))
	case typed.LabelFlaws:
		d.Flaws = append(d.Flaws, slices.DeleteFunc(typed.List(typed.WithoutLabel(cell, heading)), typed.None)...)
	case typed.LabelTrademarks:
		written := typed.WriteUp(cell)
		for _, t := range written.Trademarks {
			d.Trademarks = append(d.Trademarks, sheet.Trademark{Name: t.Head, Edges: t.Items})
		}
		d.Flaws = append(d.Flaws, written.Flaws...)
	default:
		return d.readOther(heading, label, cell)
	}
	return err
}

// readOther reads an ability, or notes the cell.
func (d *draft) readOther(heading string, label typed.Label, cell string) error {
	ability, part, known := headedAbility(heading)
	score, err := typed.ReadScore(cmp.Or(ability, fury.Ability(heading)), cell)
	_, said := typed.YesOrNo(cell)
	switch {
	case known && err != nil && (ability != "Weapons" || !strings.ContainsFunc(cell, unicode.IsLetter)):
		return err
	case err == nil && !strings.ContainsFunc(heading, unicode.IsLetter): // a column that numbers the rows
	case label == typed.LabelKind && said: // PC or NPC, which is read already
	case err == nil && known && part == typed.LabelPool:
		return refusal.Unreadable.Say("sheets.pool_alone", heading)
	case err == nil && known:
		d.rate(string(ability), score)
	case err == nil && (label == "" || label == typed.LabelOwn):
		if score != (typed.Score{}) {
			d.rate(heading, score)
		}
	default:
		d.note(strings.TrimPrefix(heading+": "+cell, ": "))
	}
	return nil
}
