// Command typegen writes what the runner and the extension take from the flow schema. It is given the module's folder.
package main

import (
	"bytes"
	_ "embed"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
)

//go:embed outputs.tmpl
var outputs string

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: typegen FOLDER")
	}
	files, err := generate(os.Args[1])
	for name, content := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(os.Args[1], name), content, 0o644)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate returns a file for each template that is named like one.
func generate(root string) (map[string][]byte, error) {
	language, err := readLanguage(filepath.Join(root, "schema", "flow.schema.json"))
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, output := range template.Must(template.New("").Funcs(template.FuncMap{"exported": exported}).Parse(outputs)).Templates() {
		name := output.Name()
		if !strings.Contains(name, "/") {
			continue
		}
		var text bytes.Buffer
		if err := output.Execute(&text, language); err != nil {
			return nil, err
		}
		if files[name] = text.Bytes(); strings.HasSuffix(name, ".go") {
			if files[name], err = format.Source(text.Bytes()); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// exported turns delay_ms into DelayMS.
func exported(key string) string {
	words := strings.Split(key, "_")
	for i, word := range words {
		if words[i] = strings.ToUpper(word); !slices.Contains(strings.Fields("dx dy har http id json ms url"), word) {
			words[i] = words[i][:1] + word[1:]
		}
	}
	return strings.Join(words, "")
}
