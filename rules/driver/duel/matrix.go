package duel

import "slices"

// A mix is a random choice among a side's options.
type mix struct {
	options []int
	chances []float64
}

// played returns the options that have a chance.
func (m mix) played() (options []int) {
	for i, o := range m.options {
		if m.chances[i] > tiny {
			options = append(options, o)
		}
	}
	return options
}

const tiny = 1e-9

// A solver finds equilibria of matrix games, and reuses its memory between them.
type solver struct {
	rows, columns [][]float64 // the payoffs of each option that is in play, against every answer
	tableau       []float64
	sums          []float64
}

// solve returns the value of a round, and an equilibrium. Few of a round's
// thousands of payoffs matter, so it starts from the options given, and adds each
// side's best answer until neither has a better one: the double oracle method.
func (s *solver) solve(r *round, ownStart, rivalStart []int) (value float64, own, rival mix) {
	s.rows, s.columns = s.rows[:0], s.columns[:0]
	addOwn := func(i int) {
		own.options = append(own.options, i)
		s.rows = extend(s.rows, len(r.rival), func(j int) float64 { return r.payoff(i, j) })
	}
	addRival := func(j int) {
		rival.options = append(rival.options, j)
		s.columns = extend(s.columns, len(r.own), func(i int) float64 { return r.payoff(i, j) })
	}
	for _, i := range ownStart {
		addOwn(i)
	}
	for _, j := range rivalStart {
		addRival(j)
	}
	for grew := true; grew; {
		value, grew = s.simplex(&own, &rival), false
		i, most := s.answer(s.columns, rival.chances, 1)
		j, least := s.answer(s.rows, own.chances, -1)
		if most > value+1e-6 && !slices.Contains(own.options, i) {
			addOwn(i)
			grew = true
		}
		if least < value-1e-6 && !slices.Contains(rival.options, j) {
			addRival(j)
			grew = true
		}
	}
	return value, own, rival
}

func extend(lines [][]float64, length int, payoff func(int) float64) [][]float64 {
	lines = slices.Grow(lines, 1)[:len(lines)+1]
	line := slices.Grow(lines[len(lines)-1][:0], length)[:length]
	for i := range line {
		line[i] = payoff(i)
	}
	lines[len(lines)-1] = line
	return lines
}

// answer returns the best answer to a mix of lines, and its payoff. The best is
// the highest for a sign of 1, and the lowest for −1.
func (s *solver) answer(lines [][]float64, chances []float64, sign float64) (best int, payoff float64) {
	s.sums = zeroed(s.sums, len(lines[0]))
	for i, line := range lines {
		if chances[i] > 0 {
			for j, x := range line {
				s.sums[j] += chances[i] * x
			}
		}
	}
	for j, sum := range s.sums {
		if sign*sum > sign*s.sums[best]+tiny {
			best = j
		}
	}
	return best, s.sums[best]
}

func zeroed(xs []float64, length int) []float64 {
	xs = slices.Grow(xs[:0], length)[:length]
	clear(xs)
	return xs
}

// simplex solves the game of the options in play as a linear program, sets their
// chances, and returns its value.
func (s *solver) simplex(own, rival *mix) float64 {
	const shift = 2 // makes every payoff positive
	m, n := len(own.options), len(rival.options)
	s.tableau = zeroed(s.tableau, (m+1)*(n+1))
	row := func(i int) []float64 { return s.tableau[i*(n+1) : (i+1)*(n+1)] }
	// Labels below n are Rival's options, and the rest are Own's.
	labels := make([]int, n+m)
	for i := range labels {
		labels[i] = i
	}
	top, side, goal := labels[:n], labels[n:], row(m)
	for j, option := range rival.options {
		for i := range m {
			row(i)[j], row(i)[n] = s.rows[i][option]+shift, 1
		}
		goal[j] = -1
	}
	for {
		// Taking the lowest label, which is Bland's rule, can't cycle.
		p, q := -1, -1
		for j := range n {
			if goal[j] < -tiny && (q < 0 || top[j] < top[q]) {
				q = j
			}
		}
		least := 0.0
		for i := 0; q >= 0 && i < m; i++ {
			if r := row(i); r[q] > tiny {
				if ratio := r[n] / r[q]; p < 0 || ratio < least-tiny*tiny || ratio <= least && side[i] < side[p] {
					p, least = i, ratio
				}
			}
		}
		if p < 0 {
			break
		}
		pivot := row(p)
		scale := 1 / pivot[q]
		pivot[q] = 1
		for j := range pivot {
			pivot[j] *= scale
		}
		for i := range m + 1 {
			if r := row(i); i != p {
				factor := r[q]
				r[q] = 0
				for j := range r {
					r[j] -= factor * pivot[j]
				}
			}
		}
		top[q], side[p] = side[p], top[q]
	}
	own.chances, rival.chances = zeroed(own.chances, m), zeroed(rival.chances, n)
	for j, label := range top {
		if label >= n {
			own.chances[label-n] = max(goal[j]/goal[n], 0)
		}
	}
	for i, label := range side {
		if label < n {
			rival.chances[label] = max(row(i)[n]/goal[n], 0)
		}
	}
	return 1/goal[n] - shift
}
