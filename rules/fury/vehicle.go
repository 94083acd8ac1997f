package fury

// MaxVehicleScore is the top of the scale, from 0, for Speed and Maneuver.
const MaxVehicleScore = 6

// A Vehicle is rated on one scale for races, chases and Adrenaline Dice.
type Vehicle struct {
	Name            string
	Speed, Maneuver int
}

// Car returns the vehicle of the ready-made Fury.
func Car() Vehicle { return Vehicle{"car", 2, 2} }

// Vehicles returns the presets, the slowest first.
func Vehicles() []Vehicle {
	return []Vehicle{
		{"tractor", 1, 0},
		{"truck", 1, 1},
		{"van", 2, 1},
		Car(),
		{"muscle car", 3, 2},
		{"sports car", 3, 3},
		{"motorcycle", 3, 4},
		{"interceptor", 4, 2},
		{"supercar", 4, 3},
	}
}
