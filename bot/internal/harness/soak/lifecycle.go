package soak

import (
	"context"
	"fmt"
	"slices"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// lifecycle takes a new campaign through each step that changes many tables at once.
// Its people are new too, so nothing else changes its tables meanwhile.
func (t *table) lifecycle(ctx context.Context) error {
	t.scenes++
	discord, name := t.storm.host.Discord, fmt.Sprintf("saga%dx%d", t.number, t.scenes)
	home, annex := discord.Channel(name), discord.Channel(name+"-annex")
	thread, wing := home.Thread(name+"-thread"), annex.Thread(name+"-wing")
	gm, stayer, leaver := discord.User(name+"gm"), discord.User(name+"stayer"), discord.User(name+"leaver")
	places := []string{home.ID, annex.ID, thread.ID, wing.ID}
	t.visited = append(t.visited, gm.In(home), gm.In(annex), gm.In(thread), gm.In(wing))

	if err := t.ensure(ctx,
		slash(gm.In(home), "/campaign start name:"+name),
		slash(stayer.In(thread), "/character create name:Stayer"),
		slash(leaver.In(thread), "/character create name:Leaver"),
		slash(leaver.In(home), "/test ability:Driving"),
		slash(gm.In(annex), "/gm claim"),
		slash(gm.In(wing), "/gm claim"),
	); err != nil {
		return err
	}
	if err := t.wholly(ctx, places, &t.cutShort.Links, slash(gm.In(annex), "/campaign link campaign:"+name)); err != nil {
		return err
	}
	forget, err := t.ask(ctx, leaver.In(home), "/me forget")
	if err != nil {
		return err
	}
	if err := t.wholly(ctx, places, &t.cutShort.Forgettings, forget); err != nil {
		return err
	}
	if err := t.download(ctx, gm.In(home), "/campaign export", "campaign.json"); err != nil {
		return err
	}
	end, err := t.ask(ctx, gm.In(home), "/campaign end")
	if err != nil {
		return err
	}
	if err := t.wholly(ctx, places, &t.cutShort.Ends, end); err != nil {
		return err
	}
	return t.wholly(ctx, places, &t.cutShort.Imports, slash(gm.In(home), "/campaign import file:campaign.json"))
}

// wholly does something with a kill aimed at it. A kill that leaves the places
// neither as they were nor as they end up is a split.
func (t *table) wholly(ctx context.Context, places []string, cutShort *int, do act) error {
	aimed := t.storm.aimAt(do)
	var states []string
	var reply standin.Reply
	for answered := false; ; {
		state, err := t.storm.outline(ctx, places)
		if err != nil {
			return err
		}
		states = append(states, state)
		if answered {
			break
		}
		reply, answered, err = t.try(ctx, aimed)
		if err != nil {
			return err
		}
	}
	before, afterKills, after := states[0], states[1:len(states)-1], states[len(states)-1]
	if before == after {
		return fmt.Errorf("nothing changed when the bot answered %s", describe(reply))
	}
	*cutShort += len(afterKills)
	t.halfDone = append(t.halfDone, slices.DeleteFunc(afterKills, func(state string) bool { return state == before || state == after })...)
	return nil
}

// download has a person ask for a file, and keep it for an upload.
func (t *table) download(ctx context.Context, person standin.Client, command, name string) error {
	reply, _, err := t.insist(ctx, slash(person, command))
	if err != nil {
		return err
	}
	for _, m := range reply.Messages {
		for _, file := range m.Files {
			if file.Name == name {
				person.User.Upload(name, file.Data)
				return nil
			}
		}
	}
	return fmt.Errorf("no %s came when the bot answered %s", name, describe(reply))
}
