package journal

import "github.com/jehu/jehu/rules/dice"

// stride is how many links lie between two waypoints.
const stride = 32

// Chain is a table's dice secret. Its zero value is a table's that has yet to roll.
type Chain struct {
	Secret dice.Link `json:"secret"`
	Used   int       `json:"used"`
	// Next is the following chain's secret, once its anchor is out.
	Next dice.Link `json:"next,omitzero"`
	// Waypoint is link number WaypointAt, a little ahead of those used. Most rolls hash
	// from it, and not all the way from the Secret. It too must be kept secret.
	Waypoint   dice.Link `json:"waypoint,omitzero"`
	WaypointAt int       `json:"waypoint_at,omitempty"`
}

// use returns the first link that is unused.
func (c *Chain) use() dice.Link {
	c.Used++
	return c.link(c.Used)
}

// link returns link n, by way of a waypoint that serves the next ones too.
func (c *Chain) link(n int) dice.Link {
	if c.WaypointAt < max(n, 1) {
		c.WaypointAt = min(n+stride, dice.ChainLength)
		c.Waypoint = dice.Chain(c.Secret, c.WaypointAt)
	}
	return dice.Chain(c.Waypoint, dice.ChainLength-(c.WaypointAt-n))
}
