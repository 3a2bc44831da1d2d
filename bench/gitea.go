package main

import (
	"fmt"
	"slices"
)

// useGitea gives each test a user of its own, as examples/gitea does.
func useGitea(test int) []step {
	user := fmt.Sprintf("user%d", test)
	return slices.Concat(
		[]step{callAPI("POST", "/admin/users", object{"username": user, "email": user + "@example.com", "password": giteaPassword, "must_change_password": false})},
		giteaTests[(test-1)%len(giteaTests)](user),
		[]step{callAPI("DELETE", "/admin/users/"+user+"?purge=true", object{})},
	)
}

// giteaTests follows the flows of examples/gitea with these names.
var giteaTests = []func(user string) []step{closeIssues, comment, createRepo, fileIssues, labels, milestone, signIn, sortIssues}

var issueTitles = css("#issue-list .issue-title")

func quickSignIn(user string) step {
	return postForm("/user/login", object{"user_name": user, "password": giteaPassword})
}

// inRepo signs the user in, seeds a repository with issues, and opens one of its pages.
func inRepo(user string, issues []string, page string, then ...step) []step {
	steps := []step{callAPI("POST", "/admin/users/"+user+"/repos", object{"name": "tea", "auto_init": true}), quickSignIn(user)}
	for _, title := range issues {
		steps = append(steps, callAPI("POST", "/repos/"+user+"/tea/issues?sudo="+user, object{"title": title}))
	}
	return slices.Concat(steps, []step{nav("/" + user + "/tea/" + page)}, then)
}

func closeIssues(user string) []step {
	return inRepo(user, []string{"Leak in lid", "Crash", "Leak in spout"}, "issues",
		check(named("checkbox", "Leak in lid")),
		check(named("checkbox", "Leak in spout")),
		click(named("button", "Close")),
		expectTexts(issueTitles, "Crash"))
}

func comment(user string) []step {
	form := css("#comment-form")
	return inRepo(user, []string{"Leak"}, "issues/1",
		fill(named("textbox", "Leave a comment").within(form), "## Cause\n- the lid\n- the spout"),
		click(text("Preview").within(form)),
		expectVisible(named("heading", "Cause").within(form)),
		click(css("#comment-button")),
		expectTexts(css(".comment .render-content li"), "the lid", "the spout"))
}

func createRepo(user string) []step {
	return []step{
		quickSignIn(user),
		nav("/repo/create"),
		fill(label("Repository Name"), "secret-tea"),
		check(named("checkbox", "Make repository private")),
		click(named("button", "Create Repository")),
		expectVisible(text("Private").within(css(".repo-header"))),
	}
}

func fileIssues(user string) []step {
	var steps []step
	for i, title := range []string{"Leak", "Crash", "Stale leaves"} {
		steps = append(steps,
			nav("/"+user+"/tea/issues/new"),
			fill(placeholder("Title"), title),
			click(named("button", "Create Issue")),
			expectText(css("#issue-title-display h1"), fmt.Sprintf("%s #%d", title, i+1)))
	}
	return inRepo(user, nil, "issues", append(steps, nav("/"+user+"/tea/issues"), expectTexts(issueTitles, "Stale leaves", "Crash", "Leak"))...)
}

func labels(user string) []step {
	modal, titles := css(".ui.modal.active"), css(".issue-label-list .label-title")
	var steps []step
	for i, name := range []string{"urgent", "bug", "question"} {
		steps = append(steps,
			click(named("button", "New Label")),
			fill(placeholder("Label name").within(modal), name),
			fill(placeholder("#c320f6").within(modal), "#00aabb"),
			click(named("button", "Save").within(modal)),
			expectCount(titles, i+1),
			awaitLoad())
	}
	return inRepo(user, nil, "labels", append(steps, expectTexts(titles, "bug", "question", "urgent"))...)
}

func milestone(user string) []step {
	return inRepo(user, nil, "milestones/new",
		fill(placeholder("Title"), "Harvest"),
		fill(placeholder("yyyy-mm-dd"), "2040-09-01"),
		click(named("button", "Create Milestone")),
		expectText(css(".flash-message"), `The milestone "Harvest" has been created.`))
}

func signIn(user string) []step {
	return []step{
		nav("/user/login"),
		fill(label("Username or Email Address"), user),
		fill(label("Password"), "wrong-password"),
		press(label("Password"), "Enter"),
		expectText(css(".flash-message"), "Username or password is incorrect."),
		fill(label("Password"), giteaPassword),
		click(named("button", "Sign In").within(css("form"))),
		expectVisible(css(".dashboard-repos")),
		awaitLoad(),
		click(named("menu", "Profile and Settings")),
		click(text("Sign Out")),
		expectVisible(named("link", "Sign In")),
	}
}

func sortIssues(user string) []step {
	return inRepo(user, []string{"Assam", "Bancha", "Ceylon"}, "issues",
		expectTexts(issueTitles, "Ceylon", "Bancha", "Assam"),
		click(text("Sort")),
		click(text("Oldest")),
		expectTexts(issueTitles, "Assam", "Bancha", "Ceylon"))
}
