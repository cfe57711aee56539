package main

import (
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
)

// orderFields lists each object's keys as its Go type declares them, for Swagger UI's page to sort by.
// The properties themselves stay alphabetical: generated constructors take their arguments in that order.
func orderFields(doc *openapi2.T, declarations []*ast.GenDecl) error {
	types := typeSet{}
	for _, declaration := range declarations {
		for _, spec := range declaration.Specs {
			if t, ok := spec.(*ast.TypeSpec); ok && (t.Name.IsExported() || types[capitalize(t.Name.Name)] == nil) {
				types[capitalize(t.Name.Name)] = t.Type
			}
		}
	}
	for name, schema := range doc.Definitions {
		object := schema.Value
		if len(object.Properties) < 2 {
			continue
		}
		keys := types.keys(types.behind(name))
		if !slices.Equal(slices.Sorted(slices.Values(keys)), slices.Sorted(maps.Keys(object.Properties))) {
			return fmt.Errorf("the schema %s has other keys than its type, which has %q", name, keys)
		}
		object.Extensions = map[string]any{"x-field-order": keys}
	}
	return nil
}

// typeSet holds Go types by the names of their schemas.
type typeSet map[string]ast.Expr

// behind returns a schema's type, which is a generic one if none has that name.
func (s typeSet) behind(schema string) ast.Expr {
	for _, generic := range []string{"Batch", "Results"} {
		if s[schema] == nil && strings.HasSuffix(schema, generic) {
			return s[generic]
		}
	}
	return s[schema]
}

// keys returns the JSON keys of a struct, with those of an embedded one in its place.
func (s typeSet) keys(t ast.Expr) []string {
	var keys []string
	switch t := t.(type) {
	case *ast.Ident:
		return s.keys(s[capitalize(t.Name)])
	case *ast.SelectorExpr:
		return s.keys(t.Sel)
	case *ast.StarExpr:
		return s.keys(t.X)
	case *ast.StructType:
		for _, f := range t.Fields.List {
			if len(f.Names) == 0 {
				keys = append(keys, s.keys(f.Type)...)
			} else if parsed := newField(nil, f); !parsed.ShouldSkip() {
				keys = append(keys, parsed.FirstTagValue("json"))
			}
		}
	}
	return keys
}
