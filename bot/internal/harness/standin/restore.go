package standin

import "slices"

// Restore puts back a message from an earlier Server, under its old id. Give
// them oldest first, before the bot connects. They are not in the Record.
func (c *Channel) Restore(m Message) {
	s := c.server
	s.change(func() {
		s.lastID = max(s.lastID, idValue(m.ID))
		m.Files = slices.Clone(m.Files)
		for i, f := range m.Files {
			m.Files[i] = s.hostFile(f)
		}
		c.messages = append(c.messages, &m)
	})
}
