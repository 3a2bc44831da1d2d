package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

func TestAProjectsSetupRunsOnlyAroundItsTests(t *testing.T) {
	dir := folderWith(t, "projects: { one: { tag: smoke, setup: seed.yaml }, two: { teardown: flows/b.yaml } }")
	equal(t, outline(planIn(t, dir, Config{})), "seed[0] a[0] a[0] b[1 2]")
	equal(t, outline(planIn(t, dir, Config{Project: []string{"one"}})), "seed[0] a[0]")
	equal(t, outline(planIn(t, dir, Config{Shard: "2/2"})), "a[0] b[1 2]")
}

func TestTheShardsOfProjectsMerge(t *testing.T) {
	dir := folderWith(t, "projects: { one: { tag: smoke, setup: seed.yaml }, two: { tag: smoke, teardown: seed.yaml } }")
	var files []string
	for _, shard := range []string{"2/2", "1/2"} {
		plan, services := planIn(t, dir, Config{Shard: shard}), &Services{Browser: fakeBrowser{}}
		options, err := plan.Options(services)
		must(t, err)
		result, err := services.Run(t.Context(), options, nil)
		must(t, errors.Join(err, plan.Finish(result)))
		files = append(files, filepath.Join(dir, shard[:1]+".json"))
		must(t, os.WriteFile(files[len(files)-1], []byte(jsonvalue.Literal(result)), 0o666))
	}
	merged, err := Merge(files, dir)
	must(t, err)
	got := fmt.Sprint(merged.OK, " ", merged.Browser)
	for _, flow := range merged.Flows {
		got += " " + flow.Project + "/" + flow.Flow
	}
	equal(t, got, "true Fake/1 one/seed one/a two/a two/seed")
}

func TestOnlyTheBrowsersOfChosenProjectsStart(t *testing.T) {
	t.Setenv("FLOWCTL_BROWSER", "")
	dir := folderWith(t, "browser: ./common\nprojects: { one: { browser: ./first }, two: { browser: ./second }, three: {} }")
	result, err := planIn(t, dir, Config{Project: []string{"one"}}).Run(t.Context(), nil)
	equal(t, errors.As(err, new(EnvironmentError)), true)
	equal(t, fmt.Sprintln(result.OK, len(result.Errors), result.Flows[0].Status, result.Flows[0].Reason), "false 1 skipped the project \"one\" could not start\n")
	equal(t, outline(planIn(t, dir, Config{LastFailed: true})), "a[0] b[1 2]")

	equal(t, planIn(t, dir, Config{Project: []string{"one", "three"}}).usesConfigsBrowser(), true)
	equal(t, planIn(t, dir, Config{Project: []string{"one"}, Browser: "given"}).usesConfigsBrowser(), true)
}
