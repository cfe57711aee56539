package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-openapi/spec"
	"github.com/swaggo/swag"
)

// field tells swag what a struct field means. Swag's own reader drops exclusive bounds and formats,
// and takes the fields of an answer for optional.
type field struct {
	*ast.Field
	tag reflect.StructTag
}

func newField(_ *swag.Parser, f *ast.Field) swag.FieldParser {
	if f.Tag == nil {
		return field{Field: f}
	}
	return field{Field: f, tag: reflect.StructTag(strings.Trim(f.Tag.Value, "`"))}
}

func (f field) values(key string) []string { return strings.Split(f.tag.Get(key), ",") }

func (f field) FirstTagValue(key string) string { return f.values(key)[0] }
func (f field) ShouldSkip() bool                { return len(f.Names) > 0 && !f.Names[0].IsExported() }
func (field) FormName() string                  { return "" }
func (field) HeaderName() string                { return "" }
func (field) PathName() string                  { return "" }

// CustomSchema keeps service.Whole from becoming a schema of its own.
func (f field) CustomSchema() (*spec.Schema, error) {
	switch strings.TrimPrefix(types.ExprString(f.Type), "*") {
	case "Whole":
		return spec.Float64Property(), nil
	case "[]Whole":
		return spec.ArrayProperty(spec.Float64Property()), nil
	default:
		return nil, nil
	}
}

func (f field) FieldNames() ([]string, error) {
	if len(f.Names) == 0 { // embedded
		return nil, nil
	}
	return f.values("json")[:1], nil
}

// IsRequired holds for a field that has no default and that is never left out.
func (f field) IsRequired() (bool, error) {
	return f.tag.Get("default") == "" && !slices.Contains(f.values("json"), "omitzero"), nil
}

func (f field) ComplementSchema(schema *spec.Schema) error {
	if swag.IsRefSchema(schema) { // nothing may stand beside a $ref
		*schema = *new(spec.Schema).WithAllOf(*schema)
	}
	if schema.Description = prose(f.Doc); schema.Description == "" {
		return fmt.Errorf("%s has no comment", f.Names[0])
	}
	formatNumbers(schema)
	if types.ExprString(f.Type) == "[]byte" { // swag takes it for a list of integers
		schema.Typed("string", "byte").Items = nil
	}
	if text := f.tag.Get("default"); len(schema.AllOf) > 0 && text != "" {
		schema.Default = text // one of a named type's strings
	} else if text != "" {
		if err := json.Unmarshal([]byte(text), &schema.Default); err != nil {
			return fmt.Errorf("the default of %s: %w", f.Names[0], err)
		}
	}
	for _, rule := range f.values("validate") {
		if rule == "dive" { // the rest are the items' rules
			schema = schema.Items.Schema
		} else if err := applyRule(schema, rule); err != nil {
			return fmt.Errorf("%s: %w", f.Names[0], err)
		}
	}
	return nil
}

// formatNumbers keeps client generators from choosing float32.
func formatNumbers(schema *spec.Schema) {
	if schema.Items != nil {
		formatNumbers(schema.Items.Schema)
	}
	if schema.Type.Contains("number") {
		schema.Format = "double"
	}
}

func applyRule(schema *spec.Schema, rule string) error {
	name, parameter, _ := strings.Cut(rule, "=")
	limit, _ := strconv.ParseFloat(parameter, 64) // only some rules take a number
	switch name {
	case "gt", "gte", "lte":
		bound(schema, name, limit)
	case "min":
		schema.WithMinItems(int64(limit))
	case "max":
		if schema.Items != nil {
			schema.WithMaxItems(int64(limit))
		} else {
			schema.WithMaxLength(int64(limit))
		}
	case "whole":
		schema.Typed("integer", "int64")
	case "", "-", "required", "required_without", "omitnil":
	case "oneof", "zero_or_gte": // the field's type lists the values; its description has the other
	default:
		return fmt.Errorf("the rule %q has no place in the document", rule)
	}
	return nil
}
