package main

import (
	"context"
	"fmt"
)

type workload struct {
	name  string
	about string
	tests int
	// workers is the count with which Playwright is fastest on two cores. Every contender gets it.
	workers int
	steps   func(test int) []step
	// start, if set, runs the workload's own server. Only flowctl and Playwright run such a workload.
	start func(context.Context) (url string, stop func(), err error)
}

var workloads = []workload{
	{"libraries", "the ten pages of make compat", 2 * len(libraryTests), 3, useLibraries, serveLibraries},
	{"gitea", "part of the Gitea suite", 2 * len(giteaTests), 2, useGitea, startGitea},
	{"suite", "15 steps on a React page", 40, 2, manageTasks, nil},
	{"api", "three API replies (120, 260, 400 ms)", 20, 4, loadReport, nil},
	{"cold", "15 steps, from cold", 1, 1, manageTasks, nil},
	{"large", "200 clicks, each with a check, by role and name on a 10,000-element page", 1, 1, reserveItems, nil},
}

func (w workload) String() string {
	return fmt.Sprintf("%s: %s (tests: %d, workers: %d)", w.name, w.about, w.tests, w.workers)
}

func manageTasks(test int) []step {
	user := fmt.Sprintf("user%d", test)
	first, second := fmt.Sprintf("Write report %d", test), fmt.Sprintf("Book room %d", test)
	return []step{
		nav("/tasks"),
		fill(label("Username"), user),
		fill(label("Password"), "correct-horse"),
		click(named("button", "Sign in")),
		expectText(named("heading", "Welcome"), "Welcome, "+user),
		fill(label("New task"), first),
		click(named("button", "Add")),
		choose(label("Priority"), "Urgent"),
		fill(label("New task"), second),
		press(label("New task"), "Enter"),
		expectCount(role("listitem"), 2),
		check(named("checkbox", first)),
		expectText(role("status"), "1 of 2 left"),
		click(named("button", "Clear finished")),
		expectText(role("listitem"), second+" (Urgent)"),
	}
}

func loadReport(test int) []step {
	user := fmt.Sprintf("user%d", test)
	steps := []step{nav("/report?user=" + user)}
	for _, endpoint := range slowAPI {
		steps = append(steps,
			click(named("button", "Load "+endpoint.name)),
			expectText(named("status", endpoint.name), endpoint.name+" of "+user))
	}
	return steps
}

func reserveItems(int) []step {
	steps := []step{nav("/catalogue")}
	for row := 0; row < 1000; row += 5 {
		item := fmt.Sprintf("item %04d", row)
		steps = append(steps, click(named("button", "Reserve "+item)), expectVisible(named("button", "Release "+item)))
	}
	return steps
}
