package project_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/reporters"
)

func Example() {
	p, err := project.Load("testdata/shop", project.Overrides{Config: project.Config{Tag: []string{"smoke"}}})
	if err != nil {
		log.Fatal(err)
	}
	plan, err := p.Plan()
	if err != nil {
		log.Fatal(err)
	}
	console := reporters.NewConsole(os.Stdout, reporters.ConsoleOptions{})
	result, err := plan.Run(context.Background(), console)
	_ = console.Finish(result)
	if err != nil || !result.OK {
		os.Exit(1)
	}
}

func ExamplePlan_Entries() {
	p, err := project.Load("testdata/shop", project.Overrides{})
	if err != nil {
		log.Fatal(err)
	}
	plan, err := p.Plan()
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range plan.Entries() {
		fmt.Println(entry.Name.Project, entry.Name.Flow, entry.Rows)
	}
	// Output:
	// desktop home [0]
	// desktop search [1 2]
	// phone home [0]
}
