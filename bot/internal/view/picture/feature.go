package picture

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
)

const (
	maxFeatures = 12
	legendPitch = 26
)

func prepareFeatures(features []Feature, length int) error {
	if len(features) > maxFeatures {
		return fmt.Errorf("can't draw %d features", len(features))
	}
	for _, f := range features {
		if f.Space < 0 || f.Space > length {
			return fmt.Errorf("can't draw a feature at %d on a Track of %d", f.Space, length)
		}
	}
	slices.SortStableFunc(features, func(a, b Feature) int { return a.Space - b.Space })
	return nil
}

func (f Feature) change() string { return cmp.Or(signed(f.Change), "+0") }

func (f Feature) ink() color.RGBA {
	if f.Change > 0 {
		return flame
	}
	return green
}

// feature marks a feature's space across one lane.
func (c *canvas) feature(f Feature, x, top, h float64, ground color.RGBA) {
	c.block(x-5, top, 10, h, mix(ground, f.ink(), .3))
	c.arrow(f, x, top+6)
}

// arrow points the way that the Difficulty goes, so colour is not the only sign.
func (c *canvas) arrow(f Feature, x, y float64) {
	tip := 5.0
	if f.Change > 0 {
		tip = -tip
	}
	c.polygon(f.ink(), x, y+tip, x+7, y-tip, x-7, y-tip)
}

func legendColumns(features int) int {
	if features > 4 {
		return 3
	}
	return 2
}

func legendHeight(features int) int {
	if features == 0 {
		return 0
	}
	columns := legendColumns(features)
	return (features+columns-1)/columns*legendPitch + 8
}

// legend lists the features under the road. Only a name is ever shortened.
func (c *canvas) legend(features []Feature, top float64) {
	columns := legendColumns(len(features))
	w := float64(width-2*margin) / float64(columns)
	for i, f := range features {
		left, y := margin+float64(i%columns)*w, top+float64(i/columns*legendPitch)+legendPitch/2
		c.arrow(f, left+7, y)
		x := left + 18
		x += c.write(c.say("picture.feature_space", f.Space), small, f.ink(), x, y, fromLeft) + 5
		name, s := c.fit(c.artist.legible(f.Name, ""), small, small.size, left+w-x-c.measure(f.change(), small)-12)
		x += c.write(name, s, white, x, y, fromLeft) + 5
		c.write(f.change(), small, f.ink(), x, y, fromLeft)
	}
}
