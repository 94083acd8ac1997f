package standin

// Application is the bot's page in the developer portal, and its commands.
type Application struct {
	server   *Server
	settings Settings
	commands []Command
}

// Settings are those of an application. A new one is Public, allows
// UserInstalls, and has a default link that leaves the bot out.
type Settings struct {
	// UserInstalls lets people install the app for themselves, and everyone has.
	UserInstalls bool
	Public       bool
	// LinkAddsBot puts the bot's scope in the default install link.
	LinkAddsBot bool
	CodeGrant   bool
	// Endpoint is the Interactions Endpoint URL.
	Endpoint string
	// NoServerInstalls unticks Guild Install.
	NoServerInstalls bool
	PrivacyPolicy    string

	// These two are ways in which Discord may treat commands. It may count their
	// translations toward their size, and may fold the white space in descriptions.
	RefusesTranslations, FoldsSpaces bool
}

// Application is the bot's.
func (s *Server) Application() *Application { return &s.app }

// Configure changes the application's settings.
func (a *Application) Configure(change func(*Settings)) {
	a.server.change(func() { change(&a.settings) })
}

func (a *Application) getBot(*call) (any, *apiError) { return a.server.users[BotID].json(), nil }

func (a *Application) get(*call) (any, *apiError) {
	link := object{"scopes": []string{"applications.commands"}, "permissions": "0"}
	if a.settings.LinkAddsBot {
		link["scopes"] = []string{"applications.commands", "bot"}
	}
	installs := object{"0": object{"oauth2_install_params": link}}
	if a.settings.UserInstalls {
		installs["1"] = object{}
	}
	if a.settings.NoServerInstalls {
		delete(installs, "0")
	}
	guilds := 0
	for _, g := range a.server.guilds {
		if g.install == WithBot {
			guilds++
		}
	}
	bot := a.server.users[BotID]
	body := object{
		"id": BotID, "name": bot.Name, "bot": bot.json(), "bot_public": a.settings.Public, "bot_require_code_grant": a.settings.CodeGrant,
		"integration_types_config": installs, "approximate_guild_count": guilds, "interactions_endpoint_url": nil,
	}
	if a.settings.Endpoint != "" {
		body["interactions_endpoint_url"] = a.settings.Endpoint
	}
	if a.settings.PrivacyPolicy != "" {
		body["privacy_policy_url"] = a.settings.PrivacyPolicy
	}
	return body, nil
}
