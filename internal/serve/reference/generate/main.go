// Command generate writes the reference page to the path that it is given.
package main

import (
	"log"
	"os"

	"github.com/flowctl/flowctl/internal/serve/reference"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FILE")
	}
	page, err := reference.Page()
	if err == nil {
		err = os.WriteFile(os.Args[1], []byte(page), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
