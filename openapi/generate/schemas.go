package main

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi3"
)

var (
	generic   = regexp.MustCompile(`service\.(\w+)-service_(\w+)`)
	qualified = regexp.MustCompile(`(?:"|definitions/)(?:service|api|problem)\.\w`)
)

// renameSchemas turns swag's Go names into ones that suit a generated client: api.status becomes
// Status, and service.Batch[service.PairRequest] becomes PairRequestBatch.
func renameSchemas(doc []byte) []byte {
	doc = generic.ReplaceAll(doc, []byte("service.${2}${1}"))
	return qualified.ReplaceAllFunc(doc, func(name []byte) []byte {
		start := bytes.LastIndexAny(name, `"/`) + 1
		return append(name[:start:start], bytes.ToUpper(name[len(name)-1:])...)
	})
}

// typeDeclarations reads the source of the types, for what swag drops: their comments and the order of their fields.
func typeDeclarations() ([]*ast.GenDecl, error) {
	var paths []string
	for _, folder := range []string{"../api", "../internal/problem", "../service"} {
		found, _ := filepath.Glob(folder + "/*.go") // the pattern is well formed
		paths = append(paths, found...)
	}
	var declarations []*ast.GenDecl
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			if d, ok := declaration.(*ast.GenDecl); ok && d.Tok == token.TYPE {
				declarations = append(declarations, d)
			}
		}
	}
	return declarations, nil
}

// describe gives a comment to the schema that it opens with, or to each instance of that generic type.
func describe(doc *openapi2.T, comment string) {
	subject, rest, _ := strings.Cut(comment, " ")
	for name, schema := range doc.Definitions {
		if name == subject || (subject == "Batch" || subject == "Results") && strings.HasSuffix(name, subject) {
			schema.Value.Description = name + " " + rest
		}
	}
}

// explainEnums repeats what an enum's values mean in each field of that type, because Swagger UI
// shows a field's description in place of its type's. The meanings follow the type's first sentence.
func explainEnums(doc *openapi3.T) {
	for _, schema := range doc.Components.Schemas {
		for _, property := range schema.Value.Properties {
			for _, part := range property.Value.AllOf {
				if _, meanings, ok := strings.Cut(part.Value.Description, ". "); ok && part.Value.Enum != nil {
					property.Value.Description += " " + meanings
				}
			}
		}
	}
}

// prose joins the lines of a comment.
func prose(comment *ast.CommentGroup) string {
	return strings.Join(strings.Fields(comment.Text()), " ")
}

func capitalize(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
