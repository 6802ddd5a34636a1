package answer

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// CompileSchema compiles a JSON Schema that refers to no other document.
func CompileSchema(raw []byte) (*jsonschema.Schema, error) {
	const name = "llmcanary:schema"
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(raw))
	if err != nil {
		return nil, fmt.Errorf("is not JSON: %w", err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // a $ref reads no file
	if err := compiler.AddResource(name, doc); err != nil {
		return nil, err
	}
	schema, err := compiler.Compile(name)
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		err = invalid.Err
	}
	if err != nil {
		return nil, errors.New("is not a usable JSON Schema: " + schemaProblem(err))
	}
	return schema, nil
}

// checkJSON says what was wanted if output is not JSON, or does not fit the optional schema.
func checkJSON(output []byte, schema *jsonschema.Schema) (want string) {
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(output))
	if err != nil {
		return "JSON (" + err.Error() + ")"
	}
	if schema != nil {
		if err := schema.Validate(doc); err != nil {
			return "JSON that fits the schema (" + schemaProblem(err) + ")"
		}
	}
	return ""
}

// schemaProblem puts the first root cause on one line.
func schemaProblem(err error) string {
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		for len(invalid.Causes) > 0 {
			invalid = invalid.Causes[0]
		}
		err = invalid
	}
	return strings.Join(strings.Fields(err.Error()), " ")
}
