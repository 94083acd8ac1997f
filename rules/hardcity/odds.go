package hardcity

import "math/big"

// Odds counts the rolls of a pool by outcome. The four outcomes add up to Rolls.
type Odds struct {
	Rolls                            *big.Int
	Botch, Failure, Partial, Success *big.Int
	Boon                             *big.Int // the successes with at least one boon
}

// Share returns one of the counts as a part of all rolls, from 0 to 1.
func (o Odds) Share(count *big.Int) float64 {
	share, _ := new(big.Rat).SetFrac(count, o.Rolls).Float64()
	return share
}

// Odds counts every roll of the pool exactly, in time that grows with the cube
// of its size.
func (p Pool) Odds() Odds {
	c := newCounter(max(p.Action, 0), max(p.Danger, 0))
	rolls := c.powers(6)[c.action+c.danger]
	noSix, noFourUp, noTwoUp := c.cleared(1), c.cleared(3), c.cleared(5)
	return Odds{
		Rolls:   rolls,
		Botch:   noTwoUp,
		Failure: new(big.Int).Sub(noFourUp, noTwoUp),
		Partial: new(big.Int).Sub(noSix, noFourUp),
		Success: new(big.Int).Sub(rolls, noSix),
		Boon:    c.boons(),
	}
}

type counter struct {
	action, danger int
	choose         [][]big.Int // Pascal's triangle
}

func newCounter(action, danger int) counter {
	choose := make([][]big.Int, max(action, danger)+1)
	for n := range choose {
		choose[n] = make([]big.Int, n+1)
		choose[n][0].SetInt64(1)
		choose[n][n].SetInt64(1)
		for k := 1; k < n; k++ {
			choose[n][k].Add(&choose[n-1][k-1], &choose[n-1][k])
		}
	}
	return counter{action, danger, choose}
}

// powers returns base to each power, up to the number of dice.
func (c counter) powers(base int) []*big.Int {
	powers := []*big.Int{big.NewInt(1)}
	for n := range c.action + c.danger {
		powers = append(powers, new(big.Int).Mul(powers[n], big.NewInt(int64(base))))
	}
	return powers
}

// cleared counts the rolls that leave no Action die on so many given faces.
//
// It starts from dice that have only the other faces, where every roll counts,
// and adds the given faces one at a time.
func (c counter) cleared(faces int) *big.Int {
	free := c.powers(6 - faces)
	counts := func(a, d int) *big.Int { return free[a+d] }
	for given := 1; given <= faces; given++ {
		counts = c.addFace(counts, given, 6-faces+given)
	}
	return counts(c.action, c.danger)
}

// addFace returns the counts, for a Action and d Danger dice of so many sides,
// of the rolls that leave no Action die on the given faces. fewer holds the
// same counts for dice without one of those faces.
//
// One more Action die keeps such a roll clear unless it lands on a given face
// where the two colours were level. They are level at i dice each in
// C(a,i)·C(d,i) ways, times the clear rolls of the other dice on the other faces.
func (c counter) addFace(fewer func(a, d int) *big.Int, given, sides int) func(a, d int) *big.Int {
	table := make([]big.Int, (c.action+1)*(c.danger+1))
	counts := func(a, d int) *big.Int { return &table[a*(c.danger+1)+d] }
	dangerOnly := c.powers(sides)
	bigGiven, bigSides := big.NewInt(int64(given)), big.NewInt(int64(sides))
	var level, ways, term big.Int
	for d := range c.danger + 1 {
		counts(0, d).Set(dangerOnly[d])
		// Dice leave in pairs, so the whole pool never asks about a larger a.
		for a := range c.action - (c.danger - d) {
			level.SetInt64(0)
			for i := range min(a, d) + 1 {
				ways.Mul(&c.choose[a][i], &c.choose[d][i])
				level.Add(&level, term.Mul(&ways, fewer(a-i, d-i)))
			}
			counts(a+1, d).Sub(ways.Mul(counts(a, d), bigSides), term.Mul(&level, bigGiven))
		}
	}
	return counts
}

// boons counts the rolls with at least two more Action sixes than Danger sixes.
func (c counter) boons() *big.Int {
	others := c.powers(5)
	var ways, term big.Int
	total := new(big.Int)
	for a := 2; a <= c.action; a++ {
		for d := range min(a-2, c.danger) + 1 {
			ways.Mul(&c.choose[c.action][a], &c.choose[c.danger][d])
			total.Add(total, term.Mul(&ways, others[c.action-a+c.danger-d]))
		}
	}
	return total
}
