package dsl_test

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/dsl"
	"github.com/flowctl/flowctl/schema"
)

func sourceOf(t *testing.T, importPath string) []*ast.File {
	t.Helper()
	found, err := build.Import(importPath, ".", 0)
	if err != nil {
		t.Fatal(err)
	}
	var files []*ast.File
	for _, name := range found.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(found.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

func exportsOf(t *testing.T, importPath string) map[string]bool {
	t.Helper()
	names := map[string]bool{}
	note := func(name *ast.Ident) {
		if name.IsExported() {
			names[name.Name] = true
		}
	}
	for _, file := range sourceOf(t, importPath) {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil {
					note(node.Name)
				}
			case *ast.TypeSpec:
				note(node.Name)
			case *ast.ValueSpec:
				for _, name := range node.Names {
					note(name)
				}
			default:
				return true
			}
			return false
		})
	}
	if len(names) < 20 {
		t.Fatalf("only %d names were found in %s", len(names), importPath)
	}
	return names
}

func TestNoNameClashes(t *testing.T) {
	own := exportsOf(t, ".")
	for _, other := range []string{"github.com/onsi/ginkgo/v2", "github.com/onsi/gomega"} {
		for name := range exportsOf(t, other) {
			if own[name] {
				t.Errorf("%s also exports %s", other, name)
			}
		}
	}
}

func TestEverythingInTheSchemaHasAGoForm(t *testing.T) {
	var document struct {
		Defs map[string]struct{ Properties map[string]any } `json:"$defs"`
	}
	if err := json.Unmarshal(schema.JSON(), &document); err != nil {
		t.Fatal(err)
	}
	// The package names a key only to build it.
	built := map[string]bool{}
	for _, file := range sourceOf(t, ".") {
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok {
				text, _ := strconv.Unquote(literal.Value)
				built[text] = true
			}
			return true
		})
	}
	methods := map[string]bool{}
	for _, kind := range []reflect.Type{reflect.TypeFor[*dsl.Page](), reflect.TypeFor[*dsl.Locator]()} {
		for method := range kind.Methods() {
			methods[strings.ToLower(method.Name)] = true
		}
	}
	// Go has its own expressions and defer.
	for _, native := range []string{"compute", "defer", "that"} {
		built[native], methods[native] = true, true
	}
	renamed := map[string]string{"flow": "runflow", "expect": "should"}
	for _, value := range document.Defs["step"].Properties["do"].(map[string]any)["enum"].([]any) {
		action := value.(string)
		if !methods[renamed[action]] && (!built[action] || !methods[strings.ReplaceAll(action, "_", "")]) {
			t.Errorf("the action %s has no method", action)
		}
	}
	for _, group := range []string{"locatorKeys", "expectation", "emulation"} {
		if len(document.Defs[group].Properties) == 0 {
			t.Errorf("the schema has no %s", group)
		}
		for key := range document.Defs[group].Properties {
			if !built[key] {
				t.Errorf("the key %s of %s has no Go form", key, group)
			}
		}
	}
}
