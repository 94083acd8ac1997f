package referee

import "context"

// FindRestored tells each table that has come back from a backup. A backup
// holds no dice secrets, and a table has one from its first entry on, so that is
// how they are known. It comes before any other action.
func (r *Referee) FindRestored(ctx context.Context) error {
	keys, err := r.cfg.Store.WithoutSecret(ctx)
	for _, key := range keys {
		channel, isTable := channelOf(key)
		if !isTable {
			continue
		}
		_, err := r.play(ctx, Visit{Table: channel}, func(m *move) error {
			// An older version gave a table no secret until it had a scene or rolled.
			if m.table.Born != 0 || m.table.Scene != nil {
				m.action.Records().ComeBack()
				m.change.Secret = noChain
			}
			return nil
		})
		if unreadable(err) {
			r.cfg.Log.Error("passed over a table that can't be read", "table", channel, "err", err)
		} else if err != nil {
			return err
		}
	}
	return err
}

// noChain is the secret of a table whose dice have yet to be anchored.
var noChain = []byte("{}")
