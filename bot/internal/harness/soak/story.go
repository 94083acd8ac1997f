package soak

import (
	"context"
	"fmt"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// story plays between scenes. The GM writes a secret in the notebook and hands
// over the turn, which each racer answers with a post.
func (t *table) story(ctx context.Context) error {
	page, text := t.secret().mark, t.secret().mark
	if err := t.ensure(ctx, slash(t.GM, fmt.Sprintf("/notebook add secret:true name:%s text:%s", page, text))); err != nil {
		return err
	}
	if err := t.publish(ctx, t.GM, "/turn to:everyone for:", &t.turns); err != nil {
		return err
	}
	for _, racer := range t.Racers {
		if err := t.publish(ctx, racer, "/say text:", &t.posts); err != nil {
			return err
		}
	}
	if err := t.lookForSecrets(ctx, "/notebook show", "/table list", "/recap"); err != nil {
		return err
	}
	shown, _, err := t.insist(ctx, slash(t.GM, "/notebook show name:"+page))
	if err != nil {
		return err
	}
	t.pages++
	if !strings.Contains(program.Text(shown), text) {
		t.lostPages++
	} else if err := t.removeEntry(ctx, shown); err != nil {
		return err
	}
	return t.await(ctx, t.posts[len(t.posts)-1])
}

// removeEntry removes the entry that a reply shows, so that a long soak doesn't fill the notebook.
func (t *table) removeEntry(ctx context.Context, shown standin.Reply) error {
	remove, err := t.pressing(t.GM, shown, "Remove")
	if err != nil {
		return err
	}
	question, _, err := t.insist(ctx, remove)
	if err != nil {
		return err
	}
	yes, err := t.pressing(t.GM, question, "Confirm")
	if err != nil {
		return err
	}
	return t.ensure(ctx, yes)
}

// publish ends a command with a new mark at each try, and lists the one that was acknowledged.
func (t *table) publish(ctx context.Context, person standin.Client, command string, acknowledged *[]string) error {
	var mark string
	reply, _, err := t.insist(ctx, func() (*standin.Action, error) {
		mark = t.mark()
		return person.Slash(command + mark)
	})
	if err != nil {
		return err
	}
	if isRefusal(reply) {
		return fmt.Errorf("the bot refused %s", describe(reply))
	}
	*acknowledged = append(*acknowledged, mark)
	return nil
}
