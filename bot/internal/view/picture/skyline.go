package picture

import "math"

// These draw what is around the tower's floors. None of it depends on who is in them.

// skyline is the night sky and the city, down to the ground.
func (c *canvas) skyline(ground float64) {
	const band = 6
	for y := float64(headerHeight); y < ground; y += band {
		c.block(0, y, width, band, mix(night, dusk, min(1, (y-headerHeight)/260)))
	}
	for i := range 40 {
		c.block(float64(i*i*37%width), float64(headerHeight+6+i*53%170), 2, 2, mix(night, white, .3+.15*float64(i%4)))
	}
	c.disc(width-42, headerHeight+32, 26, mix(white, gold, .25))
	c.disc(width-50, headerHeight+26, 5, mix(muted, gold, .3))
	c.disc(width-33, headerHeight+40, 7, mix(muted, gold, .3))
	for i, tall := range []float64{150, 96, 122, 110, 168, 84} {
		x := float64(i%3) * 26
		if i >= 3 {
			x = width - 26 - x
		}
		c.block(x, ground-tall, 26, tall, mix(night, dusk, .25))
	}
}

// roof crowns a tower whose top is known. It stands on y.
func (c *canvas) roof(left, y float64) {
	const middle = width / 2
	c.polygon(stone, left, y, left+40, y-34, width-left-40, y-34, width-left, y)
	c.polygon(kerb, middle-120, y-34, middle-84, y-66, middle+84, y-66, middle+120, y-34)
	c.polygon(grey, middle-22, y-66, middle-2, y-128, middle+2, y-128, middle+22, y-66)
	for x := middle - 60.0; x < middle+60; x += 22 {
		c.block(x, y-56, 10, 14, red)
	}
	c.disc(middle, y-131, 7, red)
}

// shroud is a floor that fades upwards into fog, so that nothing shows where the tower ends.
func (c *canvas) shroud(left, y float64) {
	for row := int(y) - crownHeight; row < int(y); row++ {
		up := (y - float64(row)) / crownHeight
		for x := range width {
			pixel, across := c.im.RGBAAt(x, row), float64(x)
			if across >= left && across < width-left {
				pixel = mix(pixel, stone, min(1, 1.5*(1-up)))
			}
			// Two banks of fog drift across, and glow behind whoever stands in them.
			low := bell(up-.2-.07*math.Sin(across/47)-.04*math.Sin(across/19), .15)
			high := bell(up-.55-.09*math.Sin(across/71+2)-.03*math.Sin(across/23), .14)
			glow := bell(across-width/2, 95) * bell(up-.35, .36)
			c.im.SetRGBA(x, row, mix(pixel, fog, min(1, .5*low+.4*high+.6*glow)))
		}
	}
	c.Push()
	c.ScaleAbout(1.9, 1.9, width/2, y)
	c.bust(width/2, y, tyre)
	c.Pop()
	c.write("?", style{size: 44}, paint(1), width/2, y-80, centred)
}

// bell is 1 at an offset of 0, and falls away smoothly past spread.
func bell(offset, spread float64) float64 { return math.Exp(-offset * offset / (spread * spread)) }

// street is the road at the tower's foot, with a car on its way in.
func (c *canvas) street(y float64) {
	c.block(0, y, width, streetHeight, asphalt)
	c.block(0, y, width, 6, kerb)
	for x := 10.0; x < width; x += 60 {
		c.block(x, y+31, 32, 3, grey)
	}
	c.Push()
	defer c.Pop()
	c.Translate(56, y+48)
	c.Scale(1.3, 1.3)
	for reach := 120.0; reach > 0; reach -= 8 {
		c.polygon(mix(asphalt, gold, .5-reach/250), vehicleLength-4, -16, vehicleLength+reach, -16-reach/10, vehicleLength+reach, -10+reach/10, vehicleLength-4, -10)
	}
	c.vehicle(shapeOf(""), paint(1))
}
