package table

// An action has a part for each thing that it can change, and Noir besides.
type (
	// Lobby opens scenes, and seats people and NPCs in them.
	Lobby struct{ *Action }
	// Orders seals orders, and keeps standing ones.
	Orders struct{ *Action }
	// Round is what people do about the round itself.
	Round struct{ *Action }
	// Mayhem makes calls, saves and attacks.
	Mayhem struct{ *Action }
	// Sheets makes, changes and tests characters.
	Sheets struct{ *Action }
	// Requests asks for rolls, and answers such requests.
	Requests struct{ *Action }
	// Timer runs the round's clock.
	Timer struct{ *Action }
	// GM appoints GMs, and makes their corrections.
	GM struct{ *Action }
	// Campaign starts, changes and leaves a campaign, and keeps it in step with the table.
	Campaign struct{ *Action }
	// Records imports, restores and forgets.
	Records struct{ *Action }
)

func (a *Action) Lobby() Lobby       { return Lobby{a} }
func (a *Action) Orders() Orders     { return Orders{a} }
func (a *Action) Round() Round       { return Round{a} }
func (a *Action) Mayhem() Mayhem     { return Mayhem{a} }
func (a *Action) Sheets() Sheets     { return Sheets{a} }
func (a *Action) Requests() Requests { return Requests{a} }
func (a *Action) Timer() Timer       { return Timer{a} }
func (a *Action) GM() GM             { return GM{a} }
func (a *Action) Campaign() Campaign { return Campaign{a} }
func (a *Action) Records() Records   { return Records{a} }
