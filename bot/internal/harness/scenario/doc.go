// Package scenario plays text scripts against a bot on a stand-in Discord.
//
// A script is a .txt or .txtar file in the language of testscript, whose own
// commands (grep, cmp, exists) work too. A # begins a comment, so put text
// that holds one, or an apostrophe or a dollar sign, in single quotes, and
// double the apostrophe.
//
//	as mia /race length:10
//	as dom press Join
//	dice 4 2
//	as dom /spend points:3 narration:through the market
//	private 'Sealed'
//	! public 'market'
//
// Each script has its own Discord, database and clock, which stands at
// 2026-12-25T10:00:00Z until it is advanced. People and channels exist once
// named, and dom is shown as Dom. The bot settles after every action.
//
// A script fails on any violation of Discord's rules, on an unanswered action
// that no fault excuses, and on dice or faults that were never used. Answers
// get a minute, not 3 seconds, so that a busy machine fails nothing. The log
// is a transcript, in which timestamps are written out between ⟨ and ⟩. If
// JEHU_OPENAPI names Discord's spec, a request that breaks it is a violation too.
//
// # Actions
//
// With a leading !, the person's app must refuse the action, as it does a
// missing button, or the bot must be stopped.
//
//	as dom /spend points:3 raise:true   a user option takes a name, a file option a file of the script
//	as dom suggest /spend target:Do     autocomplete, for the last option
//	as dom press Join                   on the newest message with that label, or else one that begins so
//	as dom press -old Order             as first posted, on the newest message that has since lost it
//	as dom choose PLACEHOLDER LABEL...  in the newest menu whose placeholder matches the regexp
//	as dom submit FIELD=VALUE...        the open form; a field is named by id or label, and \n breaks a line;
//	                                    a menu takes an option's value or label, a checkbox true or false
//	as dom apps 'Add to the story' RE   a message command, on the newest message whose text matches
//	as dom dm 3 raise                   plain text, by DM
//	as dom edit-dm 4                    rewrites their last DM
//	as dom again                        replays their last event, with the same id
//	as dom hold ACTION                  makes the action now, for release to deliver
//	release [-together] [dom]           the held actions, one by one or all at once
//	advance 26h                         also 3d and 1d12h, or up to a time: 2027-03-28T00:30:00Z
//	skew 10m                            sets the host's clock that far ahead of Discord's; also -2h and 0
//	stop, start, restart                the bot
//	reconnect                           cuts the gateway, and waits for the bot to return
//	settle                              lets the bot work, with nothing else done
//
// # The world
//
//	in CHANNEL                 where actions and assertions happen; at first, table
//	in GUILD/CHANNEL           a channel of another server
//	in dm                      each person acts in their DMs; assertions stay on the last channel
//	thread NAME PARENT         makes a thread and goes there
//	private-thread NAME PARENT the same, and the bot is not in it
//	foreign GUILD/CHANNEL      goes to a server without the app, where only users' own installs work
//	commands-only GUILD/CHANNEL
//	                           goes to a server that has the commands and not the bot
//	group-dm NAME              goes to a group DM; friends-dm NAME to a DM between people
//	add-bot                    to this server, and to this private thread
//	kick-bot                   removes the app from this server
//	outage                     this server is unavailable for a moment
//	remove-bot                 from this private thread
//	[!] user-installs          whether the application allows them, as at first; then restart
//	locale dom fr              the language of Dom's app; at first, en-US
//	server-locale pt-BR        that of this channel's server
//	voice NAME                 makes a voice channel and goes to its chat
//	post NAME FORUM            makes a forum post and goes there
//	[!] manager mia            gives or takes Manage Server
//	nick dom NICKNAME
//	close-dms dom, open-dms dom
//	deny PERMISSION, allow PERMISSION
//	                           View Channel, Send Messages, Send Messages in Threads,
//	                           Embed Links, Attach Files, Connect or Read Message History
//	archive, lock, unlock      the thread
//	delete-card, delete-channel
//	dice 4 2                   queues the faces of the next dice
//	fault ROUTE KIND [TIMES]   send, edit, callback, followup, dm, history or lookup; and 502, 502-after,
//	                           429, 429-global, 429-bare, 429-html, 403, rejected, switched-off,
//	                           lost, dropped or hang
//	fault clear
//	limit-routes 2 100ms       each route takes so many requests in that much real time
//	write dom TEXT...          Dom's own message in the channel, which the bot is not told of; \n breaks a line
//	webhook NAME TEXT...       the same from a webhook, under that name
//	emoji NAME                 gives the server an emoji
//	image FILE 300x200 ff0000  makes a .png, .jpg or .gif of one colour in the script's folder
//	download FILE [AS]         saves a file of the last reply in the script's folder
//
// # Assertions
//
// Regexps are multi-line, and $dom in one is Dom's id. They see text without
// **, with mentions as @Dom and #table, and a clickable command as a code span. Where controls are included, a row
// is a line: [Join] [Start (disabled)], or [Placeholder: One | Two ✓]. A file
// is (file NAME: ALT), and each suggestion is a line. With -count=N, exactly N
// messages must match. The text of a message of Components V2 counts as its content.
//
//	[!] reply RE                all that the last reply showed: content, controls, form, suggestions
//	[!] private RE              the same, and with or without ! it must have been private
//	refused RE                  private, and nothing public was posted or edited
//	[!] public [-count=N] RE    the content of the channel's public messages, in every version
//	[!] said [-count=N] RE      only those posted since the last action began
//	[!] card RE                 the newest public message with controls, as it is now
//	[!] dms dom [-count=N] RE   the bot's DMs to Dom, in every version, with controls
//	[!] sees dom [-count=N] RE  all that Dom was ever shown anywhere, others' typed commands too;
//	                            a private thread only if he has acted or been mentioned there
//	[!] shows dom [-count=N] RE the messages that Dom can read anywhere, as they are now
//	pinged [dom...]             exactly these were notified since the last action began
//	[!] picture [-count=N] RE   the alt text of pictures posted since the last action began
//	[!] painted ff0000          a picture shown since then has a patch of that colour
//	[!] database RE             the raw bytes of the database and its write-ahead log
//	[!] logged RE               the bot's log
//
// A form's field is a line: Label (note) (placeholder): id=value [One | Two ✓].
//
// Go tests run the same commands through a Driver, and play scripts in another
// language with InLocale.
package scenario
