package standin

import (
	"cmp"
	"fmt"
)

// Given is an option's name, and what was typed for it.
type Given struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// SlashWith is Slash for options that have been told apart already, so a value
// may hold anything. The command is its name alone: "/scene join".
func (c Client) SlashWith(command string, values []Given) (*Action, error) {
	return c.act(slashCommand, func(a *Action) (any, error) {
		in, _, err := c.lookUp(command)
		if err != nil {
			return nil, err
		}
		a.Did = command
		var arguments []argument
		for _, v := range values {
			option, known := in.option(v.Name)
			if !known || hasOption(arguments, option) {
				return nil, fmt.Errorf("%q is not an option of %s, or is there twice", v.Name, command)
			}
			a.Did += " " + v.Name + ":" + v.Value
			arguments = append(arguments, argument{option, v.Value})
		}
		data, err := in.data(c, arguments)
		return data, cmp.Or(err, in.checkRequired(arguments))
	})
}
