package view

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These offer to bring what one table has to another, or into the campaign.

// Clash asks what to do with one of the table's own characters, whose name the cast has.
func Clash(l *lang.Language, s table.Seen, c *sheet.Character) []chat.Message {
	p := page{lang: l}
	p.line("bring.clash", c.Name)
	rename := button.ID{Verb: button.Clash, Table: s.Channel, Who: c.ID}
	drop := rename
	drop.Flag = true
	p.buttons(labelled("button.rename", chat.Blue, rename), labelled("button.use_casts", chat.Red, drop), cancelControl())
	return p.messages()
}

// BringTrack is the Word of a Bring button that is for a track.
const BringTrack = "track"

// OfferToBring says that what was made in a private thread stays there, with the
// button that brings it into the campaign. It is nil if nothing was.
func OfferToBring(l *lang.Language, channel chat.ChannelID, kept table.KeptHere) []chat.Message {
	id, label := button.ID{Verb: button.Bring, Table: channel}, words.Key("button.bring_to_campaign")
	switch {
	case len(kept.Characters) > 0:
		id.Who, id.Target, label = kept.Characters[0], kept.Characters[len(kept.Characters)-1], "button.bring"
	case kept.Track != "":
		id.Word, id.N = BringTrack, button.Checksum(typed.Fold(kept.Track))
	case kept.Noted != 0:
		id = notebookID(channel, BringNoted, kept.Noted)
	default:
		return nil
	}
	p := page{lang: l}
	p.line("bring.kept_here")
	p.buttons(labelled(label, chat.Blue, id))
	return p.messages()
}

func joinCampaign(channel chat.ChannelID) control {
	return labelled("button.join_campaign", chat.Blue, button.ID{Verb: button.JoinCampaign, Table: channel})
}

// OfferParents offers a character from a thread's parent, in place of a ready-made namesake.
func OfferParents(l *lang.Language, parent chat.ChannelID, name string, id button.ID) []chat.Message {
	p := page{lang: l}
	p.line("borrow.offer", name, parent)
	p.line("borrow.hint")
	stock := id
	stock.Flag = true
	p.buttons(control{words.Say("button.use", name), chat.Blue, id}, labelled("button.ready_made", chat.Grey, stock))
	return p.messages()
}
