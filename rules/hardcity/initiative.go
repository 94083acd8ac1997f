package hardcity

// A Step is a declared action, which settles when its character acts.
type Step string

// The steps.
const (
	Talk  Step = "talk"
	Move  Step = "move"
	Shoot Step = "shoot"
	Fight Step = "fight"
)

// Steps returns the steps in the order they act.
func Steps() []Step { return []Step{Talk, Move, Shoot, Fight} }

// Initiative takes actions in the order they were declared, and returns their
// indexes in the order they happen. One that is not a Step is left out.
func Initiative(declared []Step) []int {
	var order []int
	for _, step := range Steps() {
		for i, action := range declared {
			if action == step {
				order = append(order, i)
			}
		}
	}
	return order
}
