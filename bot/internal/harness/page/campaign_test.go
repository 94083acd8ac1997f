package page_test

// campaign plays two threads of one campaign: a race on a saved track, and a
// private meeting with a hidden NPC.
func campaign(b tab) {
	b.press("#places button", "garage")
	b.see("#places [aria-pressed=true]", "garage")
	b.send("/campaign start name:Night League")
	b.see(".text", "begins the campaign Night League")
	b.send("/track save name:Harbour length:2 features:1: hairpin +1")
	b.see(".text", "saves a track")
	b.send("/character create name:Orlok hidden:true abilities:Aberrance 12, Driving 24")
	b.see(".private .text", "Aberrance 12")

	b.newThread("Heat 1", false)
	b.send("/say The docks are empty, and wet.")
	b.see("blockquote", "The docks are empty")
	b.send("/race track:Harbour")
	b.see("article button", "^Join")
	for _, name := range []string{"Dom", "Letty"} {
		b.become(name)
		b.press("article button", "^Join")
		b.see(".text", "lobby[^]*"+name)
	}
	b.become("Mia")
	b.press("article button", "^Start")
	b.awaits("Dom Letty")
	b.send("/gm hazard who:all text:a crane swings out")
	b.see(".text", "Dom and Letty must save")
	// A spend of 3 makes the save, and 9 beats a spend of 0 whatever the dice.
	for _, racer := range []struct{ name, spend string }{{"Dom", "9"}, {"Letty", "0"}} {
		b.become(racer.name)
		b.press(".awaiting button", "^Save")
		b.press(".private button", `^3\b`)
		b.see(".private .text", racer.name+" saves")
		b.send("/spend " + racer.spend)
		b.see(".private .text", "Sealed")
	}
	b.see(".text", "Dom wins")

	b.become("Mia")
	b.newThread("The crypt", true, "Letty")
	b.send("/say text:Drive for me. character:Orlok")
	b.see("blockquote", "Drive for me")
	b.send("/gm ask who:@Letty ability:Sense Trouble difficulty:7 secret:true")
	b.awaits("Letty")
	b.press("#turn button", "Play as Letty")
	b.press(".awaiting button", "^Roll")
	b.press(".private button", "^0")
	b.see(".text", `Letty tests Sense Trouble.* vs \?`)

	b.become("Dom")
	b.press("#places button", "garage")
	b.see(".text", "begins the campaign")
	b.send("/campaign standings")
	b.see(".private .text", "Dom.*10 points[^]*Letty.*6 points")
	b.press(".private button", "^Share")
	b.wait(`find("article:not(.private) .picture img")?.naturalWidth`)
	b.send("/recap")
	b.see(".private .text", "The docks are empty[^]*a crane swings out[^]*Dom wins")
	b.see("a.file", "recap.md")
	b.send("/campaign show")
	b.see(".private a.mention", "Heat 1")
	b.fits()
	if b.eval(`find("body", "crypt|Aberrance|Drive for me")`) != "" {
		b.t.Error("Dom sees the private thread, or the hidden sheet")
	}
}

// starters begins each adventure from the first screen, and comes back to one that is in play.
func starters(b tab) {
	b.wait(`document.querySelectorAll("#channels button").length === 2`)
	b.become("Dom")
	for _, title := range []string{"The Midnight Toll", "Last Water to Cinder Wells", "The Canary Sang Twice"} {
		b.press("#adventures button", title)
		b.see("article:not(.private) .text", title)
		b.see(".private", "Only Mia[^]*Start here")
		b.press("#channels button", "table")
	}
	b.become("Dom")
	b.press("#adventures button", "The Midnight Toll")
	b.see("#channels [aria-pressed=true]", "street")
	b.press("article button", "^Join")
	b.press(".private button", "^Play Marisol")
	b.see("article:not(.private) .text", "Dom plays Marisol")
}
