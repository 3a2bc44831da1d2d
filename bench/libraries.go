package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
)

func serveLibraries(context.Context) (string, func(), error) {
	const dir = "../compat/dist"
	if _, err := os.Stat(dir); err != nil {
		return "", nil, fmt.Errorf("run node build.mjs in compat/ first: %w", err)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	return server.URL, server.Close, nil
}

func useLibraries(test int) []step { return libraryTests[(test-1)%len(libraryTests)] }

func expectResult(text string) step { return expectText(label("Result"), text) }

// libraryTests follows the flows of make compat. Playwright cannot select in a combobox, so both tools click.
var libraryTests = [][]step{
	{
		nav("/ag-grid.html"),
		expectVisible(named("gridcell", "Order 0001")),
		click(named("columnheader", "Total")),
		expectVisible(named("gridcell", "Order 5000")),
		fill(label("Order Filter Input"), "4321"),
		expectCount(named("gridcell", "Order 5000"), 0),
		check(role("checkbox").within(named("row", "Order 4321"))),
		expectResult("Picked Order 4321"),
	},
	{
		nav("/antd.html"),
		click(label("Main room")),
		click(title("Room 3")),
		expectResult(`{"room":"r3"}`),
		fill(label("Spare room"), "Room 27"),
		click(title("Room 271")),
		expectResult(`{"spare":"r271"}`),
	},
	{
		nav("/dnd-kit.html"),
		drag(named("button", "Plan"), named("button", "Test")),
		expectResult("Build Test Plan Ship"),
	},
	{
		nav("/element-plus.html"),
		click(named("button", "Invite")),
		fill(label("Email"), "ada@example.com"),
		click(css(".el-select").within(role("dialog"))),
		click(named("option", "Editor")),
		click(named("button", "Invite").within(role("dialog"))),
		expectHidden(role("dialog")),
		expectResult("Invited ada@example.com as Editor"),
	},
	{
		nav("/element-plus.html"),
		fill(named("textbox", "Birthplace"), "aus"),
		click(named("option", "Australia")),
		expectResult("Born in Australia"),
		click(named("combobox", "Start date")),
		click(named("button", "Next Month")),
		click(named("gridcell", "18")),
		expectResult("Starts 2024-04-18"),
	},
	{
		nav("/imask.html"),
		typeKeys(label("Amount"), "1234567"),
		expectResult("amount 1234567"),
		typeKeys(label("Card number"), "4242424242424241"),
		press(label("Card number"), "Backspace"),
		expectResult("card 424242424242424"),
	},
	{
		nav("/monaco.html?input=textarea"),
		press(named("textbox", "Code"), "ControlOrMeta+A"),
		typeKeys(named("textbox", "Code"), "x = 1"),
		expectResult(`"x = 1"`),
		press(named("textbox", "Code"), "Backspace"),
		press(named("textbox", "Code"), "2"),
		expectResult(`"x = 2"`),
	},
	{
		nav("/mui.html"),
		click(named("button", "Invite")),
		fill(label("Email"), "ada@example.com"),
		click(named("combobox", "Role")),
		click(named("option", "Editor")),
		click(named("button", "Invite").within(role("dialog"))),
		expectHidden(role("dialog")),
		expectResult("Invited ada@example.com as Editor"),
	},
	{
		nav("/mui.html"),
		click(named("combobox", "Ship to")),
		click(named("option", "Zambia")),
		expectResult("Ship to Zambia"),
		check(named("switch", "Newsletter")),
		expectResult("Newsletter on"),
		fill(named("combobox", "Birthplace"), "aus"),
		click(named("option", "Australia")),
		expectResult("Born in Australia"),
		click(named("button", "Choose date")),
		click(named("gridcell", "18")),
		expectResult("Starts 2024-03-18"),
	},
	{
		nav("/quill.html"),
		fill(named("textbox", "Message"), "Read this"),
		press(named("textbox", "Message"), "ControlOrMeta+A"),
		click(named("button", "bold")),
		expectResult("<p><strong>Read this</strong></p>"),
	},
	{
		nav("/shoelace.html"),
		click(named("tab", "Account")),
		click(named("button", "Billing")),
		click(named("button", "Actions")),
		click(named("menuitem", "Delete account")),
		fill(label("Reason"), "moving house"),
		click(named("button", "Delete")),
		expectResult("Deleted because moving house"),
	},
	{
		nav("/sortable.html"),
		drag(text("Build"), named("list", "Done")),
		expectResult("To do: Plan Test Ship / Done: Build"),
	},
}
