package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Prize is what the table's scene is run for: some text, or a secret entry of the notebook.
type Prize struct {
	Text   string `json:"text,omitempty"`
	Secret bool   `json:"secret,omitempty"`
	// Entry is the secret one. It is 0 in a player's copy.
	Entry notebook.ID `json:"entry,omitempty"`
}

// Phrase implements words.Sayer, as the lobby words it. It is zero if there is no prize.
func (p Prize) Phrase() words.Phrase {
	if p.Secret {
		return words.Say("prize.secret")
	}
	return words.If(p.Text != "", "prize.text", p.Text)
}

// OfferPrize follows the opening of a lobby. A GM's text that names a secret entry,
// if only in part, means that entry, and one that nearly does is refused. So a secret name
// is never posted by mistake.
func (a Notebook) OfferPrize(text string) error {
	text, err := a.Prose("what.prize", text)
	if err != nil || text == "" {
		return err
	}
	secrets := notebook.Where(a.Known().Entries, func(e notebook.Entry) bool { return e.Secret && a.IsGM() })
	// Of namesakes, the prize is one that has not been filed away.
	current := notebook.Where(secrets, func(e notebook.Entry) bool { return !e.Filed })
	at, err := typed.Match("noun.secret_entry", text, notebook.Names(current))
	if refused := refusal.As(err); refused != nil && refused.Code == refusal.Ambiguous {
		return err
	}
	filed := sheet.Index(notebook.Names(secrets), text)
	near := slices.IndexFunc(secrets, func(e notebook.Entry) bool { return typed.Resembles(text, e.Name) })
	switch {
	case err == nil:
		a.offerSecret(current[at])
	case filed >= 0:
		a.offerSecret(secrets[filed])
	case near >= 0:
		return refusal.Ambiguous.Say("prize.near_an_entry", text, secrets[near].Name)
	default:
		a.Prize = Prize{Text: text}
		if len(secrets) > 0 {
			a.tell("prize.not_an_entry")
		}
	}
	return nil
}

func (a Notebook) offerSecret(e notebook.Entry) {
	a.Prize = Prize{Secret: true, Entry: e.ID}
	a.Discreet = true
	a.tell("prize.is_entry", e.Name)
}

// awardPrize ends an action. A prize that no player has won stays for a rematch.
func (a Notebook) awardPrize() {
	if a.Scene == nil {
		a.Prize = Prize{}
	}
	for _, event := range a.Log.Events {
		result, ok := event.(*journal.Result)
		if !ok || a.Prize == (Prize{}) || len(result.Winners) == 0 {
			continue
		}
		players := slices.DeleteFunc(slices.Clone(result.Winners), func(name string) bool {
			c := a.Cast.Named(name)
			return c == nil || c.NPC
		})
		if len(players) == 0 {
			a.Log.Note(journal.TypeScene, "prize.not_won")
			continue
		}
		a.handOver(players)
	}
}

func (a Notebook) handOver(winners []string) {
	prize := a.Prize
	a.Prize = Prize{}
	switch e, found := a.Pages().bookWith(prize.Entry).Entry(prize.Entry); {
	case !prize.Secret:
		a.Log.Note(journal.TypeScene, "prize.won", winners, prize.Text)
	case !found:
		a.Log.Note(journal.TypeScene, "prize.gone", winners)
	default:
		a.open(e)
		a.post(journal.Won, winners, e)
	}
}

// bookWithPrize returns the table's own notebook, with a copy of any entry of the campaign's
// that is its prize. A scene that goes on without the campaign needs that.
func (o *Open) bookWithPrize() notebook.Book {
	b := o.Book
	if e, found := o.campaign.Notebook().Entry(o.Prize.Entry); found && !b.Has(e.ID) {
		b.Put(e)
	}
	return b
}

// vet cleans the prize of a file. One that a player exported has lost its entry, and is dropped.
func (p *Prize) vet() (err error) {
	if p.Secret && p.Entry != 0 {
		p.Text = ""
		return nil
	}
	p.Secret, p.Entry = false, 0
	p.Text, err = sheet.Text("what.prize", p.Text)
	return err
}

// dropClaims has a table that joins a campaign let go of any entry that is not its own.
// A file could name one of the campaign's secrets as a prize, or as revealed.
func (t *Table) dropClaims() {
	t.RevealedHere = nil
	if t.Prize.Secret && !t.Book.Has(t.Prize.Entry) {
		t.Prize = Prize{}
	}
}
