package main

import "fmt"

type workload struct {
	name    string
	about   string
	tests   int
	workers int
	steps   func(test int) []step
}

var workloads = []workload{
	{"suite", "40 tests of 15 steps on a React page, 2 workers", 40, 2, manageTasks},
	{"api", "20 tests that each wait for three API replies (120, 260, 400 ms), 4 workers", 20, 4, loadReport},
	{"cold", "1 test of 15 steps, from cold", 1, 1, manageTasks},
	{"large", "200 clicks, each with a check, by role and name on a 10,000-element page", 1, 1, reserveItems},
	{librariesWorkload, "16 tests on MUI and Shoelace, 2 workers", 16, 2, useLibraries},
}

// librariesWorkload uses the pages of make compat. Only flowctl and Playwright can find their elements.
const librariesWorkload = "libraries"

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

func useLibraries(test int) []step {
	if test%2 == 0 {
		return []step{
			nav("/shoelace.html"),
			click(named("tab", "Account")),
			click(named("button", "Billing")),
			click(named("button", "Actions")),
			click(named("menuitem", "Delete account")),
			fill(label("Reason"), "moving house"),
			click(named("button", "Delete")),
			expectText(label("Result"), "Deleted because moving house"),
		}
	}
	return []step{
		nav("/mui.html"),
		click(named("combobox", "Ship to")),
		click(named("option", "Zambia")),
		expectText(label("Result"), "Ship to Zambia"),
		check(named("switch", "Newsletter")),
		expectText(label("Result"), "Newsletter on"),
		fill(named("combobox", "Birthplace"), "aus"),
		click(named("option", "Australia")),
		expectText(label("Result"), "Born in Australia"),
		click(named("button", "Choose date")),
		click(named("gridcell", "18")),
		expectText(label("Result"), "Starts 2024-03-18"),
	}
}
