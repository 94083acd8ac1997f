package button

// Verb is what a button does. One that opens a form is also that form's verb.
type Verb string

// The verbs of a lobby. All carry its Epoch.
const (
	Join     Verb = "join" // Flag: as the runner
	Ride     Verb = "ride" // a button, then a menu of drivers
	Leave    Verb = "leave"
	Rival    Verb = "rival"
	Refresh  Verb = "refresh"
	Start    Verb = "start"
	Rematch  Verb = "rematch"
	Settings Verb = "settings" // Word: the menu's setting, if any
	Amend    Verb = "amend"    // the form of settings that are typed
	End      Verb = "end"      // confirmed
)

// The verbs of a round. All carry its Epoch. On the order panel Who is the
// racer, Flag a Raise, Word the move and Target the Ram's.
const (
	Order   Verb = "order" // the panel as things stand; a menu chooses Who
	Toggle  Verb = "toggle"
	Aim     Verb = "aim"     // a menu chooses Target
	Seal    Verb = "seal"    // N: the spend, or the Push number
	More    Verb = "more"    // the form for a larger spend
	Narrate Verb = "narrate" // a form
	Lower   Verb = "lower"
	Nudge   Verb = "nudge"
	Done    Verb = "done"
	Next    Verb = "next"

	// On the call panel Who is the caller, and N the kind of save.
	Call    Verb = "call"   // Word: which menu, if any
	Hazard  Verb = "hazard" // makes the call: a button, or a menu of hazards
	Portray Verb = "portray"

	// On the attack panel Who is the attacker, and Item the weapon.
	Attack Verb = "attack" // Word: which menu, if any
	Shoot  Verb = "shoot"  // N: the spend
	Push   Verb = "push"   // in a combat; Word: the menu, if any; N: the number, or 0 for the panel

	Save   Verb = "save"   // Item: the save, or else the presser's oldest
	Answer Verb = "answer" // Item: the save; N: the spend; Flag: by form
	Rule   Verb = "rule"   // Item: the save; Word: the ruling, or none for the panel

	// Pick says what a held DM was for. Item: the DM; Flag: the save, not the order.
	Pick Verb = "pick"
)

// The verbs of Hard City. On the builder, Epoch is the builder's id.
const (
	Build     Verb = "build" // Word: which menu or button
	Name      Verb = "name"  // the form that names other tags
	Roll      Verb = "roll"
	Asked     Verb = "asked" // Item: the ask
	Test      Verb = "test"  // Item: the ask; N: the spend; Flag: by form
	Condition Verb = "condition"
	Injury    Verb = "injury"
	Tag       Verb = "tag"
	Worsen    Verb = "worsen" // Who; Flag: be taken out instead
	Detective Verb = "detective"
	Declare   Verb = "declare"    // Item: the round; Word: the step
	Advance   Verb = "initiative" // Item: the round; Flag: end it
)

// The other verbs. Those that destroy data are a Confirm button's.
const (
	Help   Verb = "help"
	Claim  Verb = "claim"
	Edit   Verb = "edit"   // a character's form; Epoch: when it was opened; Target, Item, N: its fields' checksums
	Log    Verb = "log"    // N: the entry to read back from
	Tables Verb = "tables" // N: the page
	Export Verb = "export" // N: the last entry sent; Target: the last to send; Item: the files sent
	Cancel Verb = "cancel"
	Undo   Verb = "undo"   // N: the step's Key
	Delete Verb = "delete" // Who; N: a checksum of their name
	Import Verb = "import" // Item: the held file
	Wipe   Verb = "wipe"   // the whole table; N: its last entry
	Forget Verb = "forget"
)

// The verbs of what waits on a person in story play.
const (
	EndTurn Verb = "endturn" // Item: the turn
	WaveOff Verb = "waveoff" // N: the check's entry, or 0 for every consequence
)

// The verbs of the two panels. Word is the step to take, or none for the panel itself.
const (
	Screen Verb = "screen" // Epoch, for a step that belongs to one round
	Sheet  Verb = "sheet"  // Who
	Open   Verb = "open"   // a lobby; Word: its kind
)

// The verbs of campaigns.
const (
	// Bring puts in the campaign the characters from Who to Target, or else all of
	// them. With a Word it is for a track, and N is its Checksum.
	Bring        Verb = "bring"
	JoinCampaign Verb = "campaign"
	Clash        Verb = "unclash" // Who; Flag: delete it, in favour of the cast's
	// TakeOffer answers the offer of a parent channel's character. Who: that character;
	// Flag: a ready-made one instead; Word: what to do next; Epoch: the lobby.
	TakeOffer Verb = "borrow"
	Standings Verb = "standings" // shares them; N: the season
	Recap     Verb = "recap"     // shares it; Item: the campaign's scene, or else N: its last entry; Flag: the whole campaign
	Disband   Verb = "disband"   // confirmed; Epoch: when the campaign began; Flag: the cast stays at this table
)

// The verbs of the GM's screen, and of a round's one visit.
const (
	See      Verb = "see"      // N: the entry
	Wheel    Verb = "wheel"    // Epoch
	Turn     Verb = "turn"     // Item: the round of initiative
	Tick     Verb = "tick"     // a menu of trackers; Word: which way
	NewScene Verb = "newscene" // Hard City's
	Request  Verb = "request"  // Item: the ask; Word: what to do with it
	Brace    Verb = "brace"    // Epoch, Who; Word: on or off, or none for the panel; N: the most
	Retell   Verb = "retell"   // a form; N: the round that it narrates
	Say      Verb = "say"      // a post's form; Who
	Revise   Verb = "revise"   // the form that edits or retracts a post; Epoch: its message
	Replay   Verb = "replay"   // N: the result's entry
	Odds     Verb = "odds"     // Epoch
	Reopen   Verb = "reopen"   // the presser's last refused form
)

// The verbs of a table whose place is gone.
const (
	GoneTables     Verb = "gone" // N: the page
	DeleteTable    Verb = "deletetable"
	ExportCampaign Verb = "exportcampaign"
)

// The verbs of the notebook.
const (
	// Notebook with nothing but a Table opens it. Word: what to do; Item: the entry
	// or counter; N: the Checksum of a case's name, or 0 for all; Target: the page.
	Notebook Verb = "notebook"
	// Draft is an entry's form. Item: the entry, or 0 for a new one; Word: a new
	// one's kind; N: a new one's secrecy, which is 1 for secret and 2 for open.
	Draft Verb = "draft"
	// Take offers the characters that wait for a player. Who: the one chosen; Flag:
	// a ready-made one instead; Word: what to do next; Epoch: the lobby.
	Take Verb = "take"
)
