package archive

import _ "github.com/jehu/jehu/bot/internal/modes" // the kinds of scene that these tests play
