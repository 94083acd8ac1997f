package picture

import (
	"image/color"
	"slices"
	"strings"
	"unicode"
)

// A vehicle is drawn from the side, facing right, in a box of this size whose
// origin is on the ground under its tail. Up is negative.
const (
	vehicleLength = 88
	vehicleHeight = 42
)

type wheel struct{ x, r float64 }

// shape is a kind of vehicle. Its parts are polygons, drawn in this order.
type shape struct {
	// keywords pick this shape when one is in the vehicle's name.
	keywords                  string
	body, shade, glass, light [][]float64
	wheels                    []wheel
	// length is for one that doesn't fill the box. Its nose is still at the end.
	length float64
	rider  bool
}

var shapes = []shape{
	{
		keywords: "motorcycle motorbike bike cycle chopper harley ducati scooter moped vespa",
		body:     [][]float64{{24, -25, 38, -21, 50, -22, 55, -26, 65, -25, 68, -31, 74, -28, 81, -20, 70, -18, 63, -7, 49, -7, 43, -16, 29, -19}},
		shade:    [][]float64{{33, -9, 34, -13, 52, -14, 52, -9}, {69, -20, 73, -21, 79, -10, 76, -9}},
		light:    [][]float64{{75, -26, 79, -22, 74, -22}},
		wheels:   []wheel{{34, 10}, {78, 10}}, length: 64, rider: true,
	},
	{
		keywords: "truck lorry rig semi tanker hauler",
		body:     [][]float64{{0, -41, 57, -41, 57, -13, 0, -13}, {60, -35, 76, -35, 84, -23, 88, -21, 88, -7, 60, -7}},
		shade:    [][]float64{{0, -13, 60, -13, 60, -7, 0, -7}, {0, -26, 57, -26, 57, -22, 0, -22}},
		glass:    [][]float64{{65, -32, 74.5, -32, 80.5, -23, 65, -23}},
		light:    [][]float64{{84, -18, 88, -18, 88, -14, 84, -14}},
		wheels:   []wheel{{12, 7.5}, {29, 7.5}, {73, 7.5}},
	},
	{
		keywords: "van minivan bus ambulance camper suv jeep",
		body:     [][]float64{{4, -34, 7, -37, 62, -37, 66, -35, 76, -23, 86, -20, 88, -16, 88, -7, 4, -7}},
		shade:    [][]float64{{4, -12, 88, -12, 88, -7, 4, -7}},
		glass:    [][]float64{{50, -33, 63, -33, 71, -23, 50, -23}, {30, -33, 46, -33, 46, -23, 30, -23}},
		light:    [][]float64{{83, -19, 87, -18, 88, -15, 83, -15}},
		wheels:   []wheel{{21, 8}, {70, 8}}, length: 84,
	},
	{
		keywords: "tractor harvester",
		body:     [][]float64{{26, -42, 56, -42, 56, -39, 54, -39, 56, -26, 84, -24, 87, -21, 87, -10, 28, -10, 29, -39, 26, -39}},
		shade:    [][]float64{{71, -37, 75, -37, 75, -24, 71, -24}, {60, -19, 81, -19, 81, -16, 60, -16}},
		glass:    [][]float64{{33, -38, 50, -38, 52, -26, 33, -26}},
		light:    [][]float64{{83, -22, 87, -21, 87, -17, 83, -17}},
		wheels:   []wheel{{36, 14}, {78, 8}}, length: 66,
	},
	{
		keywords: "interceptor police cop cruiser patrol",
		body:     [][]float64{{0, -21, 16, -22, 27, -32, 52, -32, 64, -22, 85, -19, 88, -15, 88, -7, 2, -7}},
		shade:    [][]float64{{34, -38, 40, -38, 40, -32, 34, -32}},
		glass:    [][]float64{{22, -22, 29, -29.5, 51, -29.5, 59, -22}},
		light:    [][]float64{{30, -19, 58, -19, 58, -9, 30, -9}, {40, -38, 46, -38, 46, -32, 40, -32}, {82, -18, 86, -17, 87, -14, 82, -14}},
		wheels:   []wheel{{18, 8}, {70, 8}},
	},
	{
		keywords: "sports supercar hypercar racer roadster ferrari porsche lamborghini supra gt",
		body:     [][]float64{{1, -20, 18, -22, 32, -28, 46, -28, 62, -20, 78, -17, 88, -11, 88, -5, 4, -5, 1, -10}, {0, -30, 14, -27, 14, -25, 8, -25, 10, -20, 5, -20, 4, -26, 0, -26}},
		shade:    [][]float64{{28, -17, 52, -13, 30, -9}},
		glass:    [][]float64{{25, -21.5, 33, -25.5, 45, -25.5, 56, -19.5}},
		light:    [][]float64{{78, -16, 86, -11.5, 80, -12}},
		wheels:   []wheel{{18, 8.5}, {68, 8}},
	},
	{
		keywords: "muscle charger challenger mustang camaro hotrod",
		body:     [][]float64{{0, -25, 10, -24, 26, -32, 44, -32, 53, -23, 62, -23, 62, -27, 73, -28, 73, -22, 88, -21, 87, -7, 3, -9}},
		shade:    [][]float64{{1, -20, 84, -18, 84, -15, 1, -17}},
		glass:    [][]float64{{18, -24, 27, -29.5, 43, -29.5, 49, -23}},
		light:    [][]float64{{84, -19, 88, -19, 88, -14, 84, -14}},
		wheels:   []wheel{{19, 10}, {70, 8}},
	},
	{ // The last is for any other name.
		body:   [][]float64{{6, -18, 9, -22, 18, -23, 27, -33, 31, -34, 52, -34, 56, -32, 66, -23, 83, -20, 87, -17, 88, -9, 86, -7, 7, -7}},
		shade:  [][]float64{{6.5, -11, 88, -11, 86, -7, 7, -7}},
		glass:  [][]float64{{23, -23, 30, -31, 40, -31, 40, -23}, {43, -23, 43, -31, 53, -31, 61, -23}},
		light:  [][]float64{{82, -19, 86, -17, 87, -14, 82, -15}},
		wheels: []wheel{{23, 8}, {70, 8}}, length: 82,
	},
}

func shapeOf(vehicle string) shape {
	keywords := strings.FieldsFunc(strings.ToLower(vehicle), func(r rune) bool { return !unicode.IsLetter(r) })
	found := shapes[len(shapes)-1]
	for _, s := range slices.Backward(shapes) {
		if slices.ContainsFunc(strings.Fields(s.keywords), func(w string) bool { return slices.Contains(keywords, w) }) {
			found = s
		}
	}
	if found.length == 0 {
		found.length = vehicleLength
	}
	return found
}

// vehicle draws s in the box that the canvas has been moved to.
func (c *canvas) vehicle(s shape, ink color.RGBA) {
	parts := func(polygons [][]float64, ink color.RGBA) {
		for _, points := range polygons {
			c.polygon(ink, points...)
		}
	}
	parts(s.body, ink)
	parts(s.shade, mix(ink, night, .4))
	parts(s.glass, glass)
	parts(s.light, white)
	for _, w := range s.wheels {
		c.disc(w.x, -w.r, w.r, tyre)
		c.disc(w.x, -w.r, w.r*.58, muted)
		c.disc(w.x, -w.r, w.r*.24, tyre)
	}
	if s.rider {
		c.polygon(white, 39, -25, 45, -33, 55, -36, 59, -31, 68, -27, 66, -24, 55, -28, 49, -26, 57, -20, 50, -11, 45, -12, 50, -19, 41, -21)
		c.disc(60, -37, 5.5, ink)
		c.polygon(glass, 60, -39, 65.5, -39, 65.5, -35, 61, -35)
	}
}
