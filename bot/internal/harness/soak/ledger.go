package soak

import (
	"fmt"
	"regexp"
)

// ledger is what the people of one table did, and were told had been done.
type ledger struct {
	number      int
	channel, gm string
	marks       int

	orders  []*order
	secrets []*secret
	// hazards are the marks of the calls that were acknowledged.
	hazards []string
	// saves is how many saves were acknowledged.
	saves int
	// undone are the rounds whose reveal the GM took back.
	undone []round
	// outlasted is how many deadlines passed with a kill since their round opened.
	outlasted int

	// posts and turns are the marks of those that were acknowledged.
	posts, turns []string
	// pages is how many entries of the notebook were acknowledged, and lostPages how many of those it then lacked.
	pages, lostPages int
	cutShort         CutShort
	// halfDone are the outlines of campaigns that a kill left between two states.
	halfDone []string
}

var marks = regexp.MustCompile(`mark\d+x\d+x`)

// mark makes a word that occurs nowhere else, and so can be searched for.
func (l *ledger) mark() string {
	l.marks++
	return fmt.Sprintf("mark%dx%dx", l.number, l.marks)
}

// round is one playing of a round. An undone round is played again, as its next take.
type round struct {
	// scene is the name of its scene, which no other scene has.
	scene string
	// number is 0 where a deadline leaves it unknown.
	number, take int
}

func (r round) mayBe(known round) bool { return r == known || r == round{scene: known.scene} }

// order is one attempt to seal.
type order struct {
	// mark is its narration.
	mark, user string
	// round is the one that its receipt named, or else the one that it was meant for.
	round round
	fate  fate
	// closedAt is how long the stand-in's record was when its round was known to be over, or 0.
	closedAt int
}

// fate is what an order's player knows of it.
type fate int

const (
	// An unanswered order may have been saved all the same.
	unanswered fate = iota
	refused
	// A sealed order was acknowledged, and its reveal is owed.
	sealed
	// A withdrawn order was acknowledged, and then replaced, or discarded by an undo.
	withdrawn
)

// secret is a hidden NPC's name or notes, or part of a secret entry in the notebook.
type secret struct {
	mark string
	// openFrom is how long the stand-in's record was when the GM gave it away, or 0.
	openFrom int
}

// hiddenAbilities are those of every hidden NPC. Nothing else in the soak comes
// to a number in the nineties, and no scene is long enough to spend a pool out of them.
const hiddenAbilities = "Driving 98, Health 99"

var (
	shownRating = regexp.MustCompile(`\b9\d\b`)
	// A file or the log has other numbers too, so there a rating needs its label.
	labelledRating = regexp.MustCompile(`(?i)(driving|health|rating|pool)\W{1,4}9\d\b`)
)
