package clock

import (
	"fmt"
	"strings"
	"time"
)

// Words spells out a length of time to the nearest second: "1 day 12 hours".
// Round d first to say less. Anything below zero is "0 seconds".
func Words(d time.Duration) string {
	d = d.Round(time.Second)
	var parts []string
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{day, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}} {
		switch n := int(d / unit.size); {
		case n == 1:
			parts = append(parts, "1 "+unit.name)
		case n > 1:
			parts = append(parts, fmt.Sprintf("%d %ss", n, unit.name))
		}
		d %= unit.size
	}
	if parts == nil {
		return "0 seconds"
	}
	return strings.Join(parts, " ")
}
