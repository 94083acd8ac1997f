package picture

// This file has every word that is drawn or goes in alt text. Each is a whole
// phrase, and the drawing leaves room for one half as long again.

// Headers.
const (
	sayRace       = "Race"
	sayChase      = "Chase"
	sayStandings  = "Standings"
	sayRound      = "Round %d"
	sayOneRound   = "1 round"
	sayRounds     = "%d rounds"
	sayReplay     = "Replay"
	sayDifficulty = "Difficulty"
	sayWinner     = "Winner: %s"
	sayDeadHeat   = "Dead heat: %s"
	sayEscapes    = "The runner escapes"
	sayIsCaught   = "The runner is caught"
	sayFates      = "Escaped: %[1]d · Caught: %[2]d"
)

// Labels.
const (
	sayRacer        = "Racer %d"
	sayPool         = "pool"
	sayHidden       = "?"
	sayLead         = "Lead"
	sayRoundAxis    = "round"
	sayDashLine     = "DASH"
	sayFinishLine   = "FINISH"
	sayEscapeLine   = "SUDDEN ESCAPE"
	sayCatchLine    = "CATCH"
	sayFeatureSpace = "%d:"
	sayPoints       = "Points"
	sayRaces        = "Races"
	sayWins         = "Wins"
	sayCrashes      = "Crashes"
	sayFirstOf      = "The first %[1]d of %[2]d racers"
	sayNoResults    = "No results yet"
)

// Tags beside a vehicle.
const (
	tagWinner     = "WINNER"
	tagCrash      = "CRASH"
	tagCrashed    = "CRASHED"
	tagRaise      = "RAISE"
	tagRunner     = "RUNNER"
	tagEscaped    = "ESCAPED"
	tagCaught     = "CAUGHT"
	tagCatches    = "CATCHES"
	tagDroppedOut = "DROPPED OUT"
)

// moves is each Move as a tag and in alt text.
var moves = map[string]struct{ tag, alt string }{
	"swerve":     {"SWERVE", "swerve"},
	"ram":        {"RAM", "ram"},
	"dash":       {"DASH", "dash"},
	suddenEscape: {"SUDDEN ESCAPE", "Sudden Escape"},
	"push":       {"PUSH", "push"},
}

// Alt text opens with one of these sentences.
const (
	altTitle      = "“%s”."
	altRace       = "Race after round %[1]d, on a Track of %[2]d, at Difficulty %[3]d."
	altChase      = "Chase after round %[1]d, at Difficulty %[2]d."
	altChartOfOne = "Chart of positions over 1 round, on a Track of %d."
	altChart      = "Chart of positions over %[1]d rounds, on a Track of %[2]d."
	altReplay     = "An animated replay, which ends like this."
	altStandings  = "Standings."
	altSeason     = "Standings of the season “%s”."
	altFirstOf    = "The first %[1]d of %[2]d racers are shown."
	altNoResults  = "No results yet."
)

// It goes on with one of these for each name.
const (
	altAt           = "%[1]s at %[2]d"
	altRunner       = "%[1]s is the runner"
	altOneOfRunners = "%[1]s is a runner"
	altAtLeadOn     = "%[1]s at Lead %[2]d on that runner"
	altAtLead       = "%[1]s at Lead %[2]d"
	altFeature      = "Space %[2]d: %[1]s %[3]s"
	altStanding     = "%[2]d: %[1]s, points %[3]d"
)

// These are listed after it.
const (
	altWinner     = "winner"
	altCrashed    = "crashed"
	altCrashedIn  = "crashed in round %d"
	altEscaped    = "escaped"
	altCaught     = "caught"
	altCatches    = "made the catch"
	altDroppedOut = "dropped out"
	altPool       = "pool %[1]d of %[2]d"
	altHiddenPool = "pool hidden"
	altRecord     = "races %[1]d, wins %[2]d, crashes %[3]d"
)
