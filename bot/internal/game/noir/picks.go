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
	// A hidden threat's tags are the GM's to count, in the Danger of a request.
	if threat := cast.Get(b.Against); threat != nil && !threat.Hidden {
		offers.Helps, offers.Hinders = distinct(slices.Concat(threat.Weaknesses(), board.Tags)), distinct(slices.Concat(threat.Tags, board.Tags))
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

// dropUnoffered removes the picks that are no longer on offer, and returns them.
func (p Play) dropUnoffered(b *Builder) (dropped []string) {
	offers := b.Offers(p.Board, *p.Cast)
	for _, list := range []struct {
		picked  *[]string
		offered []string
	}{{&b.Trademarks, offers.Trademarks}, {&b.Edges, offers.Edges}, {&b.Helps, offers.Helps}, {&b.Hinders, offers.Hinders}, {&b.Burdens, offers.Burdens}} {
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
	helps, advantages, helpsErr := readTags(picks.Helps, offers.Helps)
	hinders, dangers, hindersErr := readTags(picks.Hinders, distinct(slices.Concat(offers.Burdens, offers.Hinders)))
	b.Helps, b.Advantages, b.Dangers = helps, advantages, append(b.Dangers, dangers...)
	for _, tag := range hinders {
		if slices.Contains(offers.Burdens, tag) {
			b.Burdens = append(b.Burdens, tag)
		} else {
			b.Hinders = append(b.Hinders, tag)
		}
	}
	return cmp.Or(helpsErr, hindersErr)
}

// readTags sorts a typed list into the tags on offer that it names, and the rest.
func readTags(list string, offered []string) (tags, others []string, err error) {
	for _, text := range typed.ListAmong(list, offered) {
		switch at, err := typed.Match("noun.tag", text, offered); {
		case err == nil:
			tags = append(tags, offered[at])
		case refusal.As(err).Code == refusal.Ambiguous:
			return nil, nil, err
		default:
			others = append(others, text)
		}
	}
	return tags, others, nil
}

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
