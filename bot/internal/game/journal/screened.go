package journal

// Audience is whom a roll is for.
type Audience string

// The audiences. The zero one is the table's.
const (
	ToTable Audience = ""
	ToGM    Audience = "gm"
	ToSelf  Audience = "me"
)

// Screened is a roll to the GMs. It holds a Test, a Check or a Roll, and none once
// it is concealed. Its dice are not the chain's, whose link would give them away.
type Screened struct {
	Head
	Name  string `json:"name" players:"read"`
	Test  *Test  `json:"test,omitempty"`
	Check *Check `json:"check,omitempty"`
	Roll  *Roll  `json:"roll,omitempty"`
}

// Behind returns the roll, or nil if it is withheld.
func (s *Screened) Behind() Event {
	switch {
	case s.Test != nil:
		return s.Test
	case s.Check != nil:
		return s.Check
	case s.Roll != nil:
		return s.Roll
	}
	return nil
}
