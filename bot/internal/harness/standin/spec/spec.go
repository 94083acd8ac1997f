// Package spec checks the bot's requests against Discord's OpenAPI description.
// Only tests import it, so the program carries no validator.
package spec

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// Variable holds the absolute path of specs/openapi.json from the repository
// discord/discord-api-spec.
const Variable = "JEHU_OPENAPI"

var named = sync.OnceValues(func() (*description, error) {
	if path := os.Getenv(Variable); path != "" {
		return load(path)
	}
	return nil, nil
})

// Check is a standin.Config's Inspect. It passes everything if Variable is not
// set, and nothing if the file that it names can't be used.
func Check(r standin.Request) error {
	d, err := named()
	if err != nil {
		return fmt.Errorf("%s: %w", Variable, err)
	}
	if d == nil {
		return nil
	}
	return d.check(r)
}

// resource is the description's name in the compiler, which fetches nothing.
const resource = "urn:discord"

type description struct {
	// paths holds, under each template, its "parameters" and its methods.
	paths map[string]map[string]json.RawMessage

	mu       sync.Mutex
	compiler *jsonschema.Compiler // it keeps what it has compiled
}

type operation struct {
	Parameters []parameter     `json:"parameters"`
	Body       json.RawMessage `json:"requestBody"`
}

type parameter struct {
	Name string `json:"name"`
}

func load(path string) (*description, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var outline struct {
		Paths map[string]map[string]json.RawMessage `json:"paths"`
	}
	if err := json.Unmarshal(data, &outline); err != nil {
		return nil, err
	}
	whole, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	d := &description{paths: outline.Paths, compiler: jsonschema.NewCompiler()}
	d.compiler.DefaultDraft(jsonschema.Draft2020)
	return d, d.compiler.AddResource(resource, whole)
}

func (d *description) check(r standin.Request) error {
	method := strings.ToLower(r.Method)
	template, inPath := d.find(method, r.Path)
	if template == "" {
		return fmt.Errorf("the spec has no %s %s", r.Method, r.Path)
	}
	if err := d.checkParts(template, method, inPath, r); err != nil {
		return fmt.Errorf("%s %s breaks the spec: %.2000s", r.Method, template, err.Error())
	}
	return nil
}

// find picks the template that fits a path with the fewest placeholders.
func (d *description) find(method, path string) (best string, values url.Values) {
	have := strings.Split(path, "/")
	for template, methods := range d.paths {
		if methods[method] == nil || strings.Count(template, "/") != len(have)-1 {
			continue
		}
		found := url.Values{}
		fits := slices.EqualFunc(strings.Split(template, "/"), have, func(want, have string) bool {
			if strings.HasPrefix(want, "{") {
				found.Set(strings.Trim(want, "{}"), have)
				return true
			}
			return want == have
		})
		if fits && (best == "" || len(found) < len(values)) {
			best, values = template, found
		}
	}
	return best, values
}

func (d *description) checkParts(template, method string, inPath url.Values, r standin.Request) error {
	var shared []parameter
	var op operation
	_ = json.Unmarshal(d.paths[template]["parameters"], &shared) // a plain path has none
	if err := json.Unmarshal(d.paths[template][method], &op); err != nil {
		return err
	}
	query, err := url.ParseQuery(r.Query)
	if err != nil {
		return err
	}
	at := "/paths/" + url.PathEscape(strings.ReplaceAll(template, "/", "~1"))
	if err := d.checkParameters(at, shared, inPath); err != nil {
		return err
	}
	at += "/" + method
	if err := d.checkParameters(at, op.Parameters, query); err != nil || op.Body == nil && len(r.Body) == 0 {
		return err
	}
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(r.Body))
	if err != nil {
		return fmt.Errorf("the body is not JSON: %w", err)
	}
	// An upload's payload_json has the shape of a plain body.
	return d.validate(at+"/requestBody/content/application~1json/schema", body)
}

func (d *description) checkParameters(at string, known []parameter, given url.Values) error {
	for name := range given {
		i := slices.Index(known, parameter{name})
		if i < 0 {
			return fmt.Errorf("there is no parameter %q", name)
		}
		schema, text := fmt.Sprintf("%s/parameters/%d/schema", at, i), given.Get(name)
		err := d.validate(schema, text)
		if value, notJSON := jsonschema.UnmarshalJSON(strings.NewReader(text)); err != nil && notJSON == nil {
			err = d.validate(schema, value) // a URL holds numbers and booleans as text
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (d *description) validate(pointer string, value any) error {
	d.mu.Lock()
	schema, err := d.compiler.Compile(resource + "#" + pointer)
	d.mu.Unlock()
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
