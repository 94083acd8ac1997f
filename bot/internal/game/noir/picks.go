package noir

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// Picks are the tags chosen for a check, by name.
type Picks struct {
	Trademarks []string `json:"trademarks,omitempty"`
	Edges      []string `json:"edges,omitempty"`
	// Helps and Hinders are scene tags.
	Helps   []string `json:"helps,omitempty"`
	Hinders []string `json:"hinders,omitempty"`
	// Burdens are conditions, injuries and flaws.
	Burdens []string `json:"burdens,omitempty"`
	// Advantages and Dangers are anything else, a die each.
	Advantages []string `json:"advantages,omitempty"`
	Dangers    []string `json:"dangers,omitempty"`
}

// Offers returns the tags that a builder may pick from, as things are now.
func (b *Builder) Offers(board *Board, cast sheet.Cast) Picks {
	offers := Picks{Helps: board.Tags, Hinders: board.Tags}
	if threat := cast.Get(b.Against); threat != nil && !threat.Hidden {
		offers.Helps = distinct(slices.Concat(threat.Weaknesses(), board.Tags))
		// In a request, the GM's Danger dice already stand for the threat's tags.
		if b.Ask == 0 {
			offers.Hinders = distinct(slices.Concat(threat.Tags, board.Tags))
		}
	}
	c := cast.Get(b.Character)
	if c == nil {
		return offers
	}
	offers.Trademarks = c.TrademarkNames()
	for _, t := range c.Trademarks {
		if slices.Contains(b.Trademarks, t.Name) {
			offers.Edges = append(offers.Edges, t.Edges...)
		}
	}
	offers.Edges, offers.Burdens = distinct(offers.Edges), distinct(c.Burdens())
	return offers
}

func distinct(names []string) []string {
	var kept []string
	for _, name := range names {
		if !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// menu is one list of tags on offer, and those of them that are picked.
type menu struct {
	offered []string
	picked  *[]string
}

// dropUnoffered removes the picks that are no longer on offer, and returns them.
func (p Play) dropUnoffered(b *Builder) (dropped []string) {
	offers := b.Offers(p.Board, *p.Cast)
	menus := []menu{
		{offers.Trademarks, &b.Trademarks}, {offers.Edges, &b.Edges},
		{offers.Helps, &b.Helps}, {offers.Hinders, &b.Hinders}, {offers.Burdens, &b.Burdens},
	}
	for _, list := range menus {
		*list.picked = slices.DeleteFunc(distinct(*list.picked), func(name string) bool {
			gone := !slices.Contains(list.offered, name)
			if gone {
				dropped = append(dropped, name)
			}
			return gone
		})
	}
	return dropped
}

// TypedPicks are picks as lists that someone typed. A help or a hindrance that
// is not a tag of the scene or the sheet counts as one of their own naming.
type TypedPicks struct{ Trademarks, Edges, Helps, Hinders string }

func (p Play) readPicks(b *Builder, picks TypedPicks) error {
	offers := b.Offers(p.Board, *p.Cast)
	for _, text := range typed.ListAmong(picks.Trademarks, offers.Trademarks) {
		at, err := typed.Match("noun.trademark", text, offers.Trademarks)
		if err != nil {
			return err
		}
		b.Trademarks = append(b.Trademarks, offers.Trademarks[at])
	}
	for _, text := range typed.ListAmong(picks.Edges, b.Offers(p.Board, *p.Cast).Edges) {
		edge, err := p.readEdge(b, text)
		if err != nil {
			return err
		}
		b.Edges = append(b.Edges, edge)
	}
	b.Advantages = typed.ListAmong(picks.Helps, offers.Helps)
	b.Dangers = append(b.Dangers, typed.ListAmong(picks.Hinders, slices.Concat(offers.Burdens, offers.Hinders))...)
	return nil
}

// sortNamed moves each advantage or danger that names a tag of the scene or the sheet
// to that tag's own list, so that no tag counts twice or escapes its rule.
func (p Play) sortNamed(b *Builder) error {
	offers := b.Offers(p.Board, *p.Cast)
	advantages, helpsErr := pickNamed(b.Advantages, menu{offers.Helps, &b.Helps}, menu{offers.Edges, &b.Edges})
	dangers, hindersErr := pickNamed(b.Dangers, menu{offers.Burdens, &b.Burdens}, menu{offers.Hinders, &b.Hinders})
	b.Advantages, b.Dangers = advantages, dangers
	return cmp.Or(helpsErr, hindersErr)
}

// pickNamed picks from some menus the tags that a list names, and returns the rest
// of the list, each once. The dice that have no name may repeat.
func pickNamed(names []string, menus ...menu) (rest []string, _ error) {
	var offered []string
	for _, m := range menus {
		offered = append(offered, m.offered...)
	}
	offered = distinct(offered)
	for _, name := range names {
		if unnamed(name) {
			rest = append(rest, name)
			continue
		}
		condition := typed.Term("condition", name)
		if sheet.Index(offered, name) < 0 && slices.Contains(offered, condition) {
			name = condition
		}
		switch at, err := typed.MatchWords("noun.tag", name, offered); {
		case err == nil:
			from := menus[slices.IndexFunc(menus, func(m menu) bool { return slices.Contains(m.offered, offered[at]) })]
			*from.picked = distinct(append(*from.picked, offered[at]))
		case refusal.As(err).Code == refusal.Ambiguous:
			return nil, err
		case sheet.Index(rest, name) < 0:
			rest = append(rest, name)
		}
	}
	return rest, nil
}

func unnamed(die string) bool { return die == Advantage || die == Hindrance }

func (p Play) readEdge(b *Builder, text string) (string, error) {
	offered := b.Offers(p.Board, *p.Cast).Edges
	at, err := typed.Match("noun.edge", text, offered)
	if err == nil {
		return offered[at], nil
	}
	if c := p.Cast.Get(b.Character); c != nil && refusal.As(err).Code == refusal.Unknown {
		for _, t := range c.Trademarks {
			if at, err := typed.Match("noun.edge", text, t.Edges); err == nil {
				return "", refusal.Illegal.Say("builder.edge_without_trademark", t.Edges[at], t.Name)
			}
		}
	}
	return "", err
}
