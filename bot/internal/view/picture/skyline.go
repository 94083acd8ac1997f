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
	c.disc(width-62, headerHeight+48, 36, mix(white, gold, .25))
	c.disc(width-72, headerHeight+40, 7, mix(muted, gold, .3))
	c.disc(width-50, headerHeight+60, 10, mix(muted, gold, .3))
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
	const band = 3
	for up := 0.0; up < crownHeight; up += band {
		sky := mix(night, dusk, (crownHeight-up)/260)
		c.block(left, y-up-band, width-2*left, band, mix(stone, sky, min(1, up/(crownHeight-20))))
	}
	for layer, radius := range []float64{34, 26} {
		for i := range 15 {
			x := float64(i)*52 + 22*float64(layer) - 14
			c.DrawEllipse(x, y-50+22*float64(layer)+9*math.Sin(float64(i*(3+layer))), radius*1.7, radius*.62)
			c.SetRGBA255(int(fog.R), int(fog.G), int(fog.B), 96)
			c.Fill()
		}
	}
	c.Push()
	c.ScaleAbout(1.6, 1.6, width/2, y)
	c.bust(width/2, y, tyre)
	c.Pop()
	c.write("?", style{size: 38}, red, width/2, y-67, centred)
}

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
	c.polygon(mix(asphalt, gold, .3), vehicleLength-4, -16, vehicleLength+110, -27, vehicleLength+110, 2, vehicleLength-4, -10)
	c.vehicle(shapeOf(""), paint(1))
}
