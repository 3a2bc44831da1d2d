package extension_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

const storedRules = `chrome.storage.local.get(null).then(({domains, patterns}) => [...domains, ...patterns].join(' '))`

// labelled is the expression for a field or a button.
func labelled(name string) string {
	return fmt.Sprintf(`[...document.querySelectorAll('input, button')].find((each) => (each.ariaLabel ?? (each.labels[0] ?? each).textContent.trim()) === %q)`, name)
}

func (b tab) fill(name, text string) {
	b.t.Helper()
	b.until(labelled(name))
	b.eval(fmt.Sprintf(`{ const field = %s; field.focus(); field.select(); document.execCommand('insertText', false, %q) }`, labelled(name), text))
}

func (b tab) press(name string) {
	b.t.Helper()
	b.until(labelled(name))
	b.eval(labelled(name) + ".click()")
}

func (b tab) shows(text string) {
	b.t.Helper()
	b.until(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

func (c *ownChrome) awaitRules(want string) {
	c.t.Helper()
	c.options.until(fmt.Sprintf("await %s === %q", storedRules, want))
}

// popup opens the real popup over a tab.
func (c *ownChrome) popup(over tab) tab {
	c.t.Helper()
	c.call(over.session, "Page.bringToFront", nil)
	c.options.eval("chrome.action.openPopup()")
	var target string
	eventually(c.t, "the popup opens", func() bool {
		for _, info := range decode[struct {
			TargetInfos []struct{ TargetID, URL string }
		}](c.t, c.call("", "Target.getTargets", nil)).TargetInfos {
			if info.URL == c.extensionURL("popup") {
				target = info.TargetID
			}
		}
		return target != ""
	})
	popup := c.attach(target)
	c.t.Cleanup(popup.close)
	return popup
}

func TestPopupAllowsAndRemovesAPageAndTellsTheTruth(t *testing.T) {
	app, c := serve(t, formPages), own(t)
	url := "http://shop.example.co.uk:" + app.port + "/next"
	popup := c.popup(c.open(url))
	popup.shows("Not allowed")
	popup.shows("Not connected")
	popup.press("Allow example.co.uk")
	c.registered(url)
	popup.shows("It matches the domain example.co.uk.")
	popup.shows("Connected")

	popup.press("Master switch")
	c.awaitPages(0)
	popup.shows("Switched off")
	c.set(object{"token": "wrong"})
	popup.press("Master switch")
	popup.shows("Wrong token")
	c.set(object{"port": decode[int](t, app.port)})
	popup.shows("Not a flowctl broker")
	c.set(object{"port": c.port(), "token": brokerToken})
	popup.shows("Connected")
	c.stop()
	popup.shows("No broker")

	popup.press("Remove example.co.uk")
	c.awaitRules("")
	popup.shows("Not allowed")
}

func TestOptionsEditTheRules(t *testing.T) {
	c := own(t)
	options := c.open(c.extensionURL("options"))
	options.shows("None yet")
	for typed, want := range map[string]string{"github.io": "shared by sites of many owners", "<b>x y": "“<b>x y” is not a domain"} {
		options.fill("New domain", typed)
		options.press("Add domain")
		options.shows(want)
	}
	options.fill("New regex", "(")
	options.press("Add regex")
	options.shows("Invalid regular expression")
	options.fill("New domain", " https://Shop.Example.com:8443/cart ")
	options.press("Add domain")
	options.fill("New regex", `admin\.test`)
	options.press("Add regex")
	c.awaitRules(`shop.example.com admin\.test`)
	options.shows("Without ^")

	options.press("Edit shop.example.com")
	options.fill("Change shop.example.com", "*.example.org")
	options.press("Save")
	c.awaitRules(`example.org admin\.test`)
	options.fill("Address", "https://www.example.org/")
	options.shows("Allowed by example.org")
	options.fill("Regex to try", "^http:")
	options.shows("The regex does not match")
	options.fill("Search the rules", "admin.t")
	options.shows("None matches the search")
	options.press(`Delete admin\.test`)
	c.awaitRules("example.org")

	options.shows("Connected")
	options.fill("Token", "another")
	options.press("Save")
	options.shows("Wrong token")
}

func TestOptionsImportWhatTheyExport(t *testing.T) {
	c, dir := own(t), t.TempDir()
	options := c.open(c.extensionURL("options"))
	options.shows("None yet")
	importFile := func(name string) {
		t.Helper()
		field := c.call(options.session, "Runtime.evaluate", object{"expression": "document.querySelector('[type=file]')"})
		id := decode[struct{ Result struct{ ObjectID string } }](t, field).Result.ObjectID
		c.call(options.session, "DOM.setFileInputFiles", object{"objectId": id, "files": []string{filepath.Join(dir, name)}})
	}
	for i, each := range [][2]string{
		{"a.test\nco.uk\n", "Line 2: co.uk is shared"},
		{`{"domains": ["a.test"], "patterns": ["("]}`, "patterns[0]: Invalid regular expression"},
		{`{"domain": []}`, "not “domain”"},
		{"a.test\n/caf\xe9/", "Line 2: It is not UTF-8"},
		{"", "The file has no rules"},
		{"\xff\xfea\x00.\x00t\x00e\x00s\x00t\x00", "Added 1 rule from"},
		{"\ufeff# Ours\r\n\r\n a.test \r\n/^https://b\\.test//", "Added 1 rule from"},
	} {
		name := fmt.Sprint(i, ".txt")
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(each[0]), 0o600))
		importFile(name)
		options.shows(name)
		options.shows(each[1])
	}
	const rules = `a.test ^https://b\.test/`
	c.call("", "Browser.setDownloadBehavior", object{"behavior": "allow", "downloadPath": dir})
	for button, name := range map[string]string{"Export JSON": "flowctl-allowlist.json", "Export text": "flowctl-allowlist.txt"} {
		c.awaitRules(rules)
		options.shows(`b\.test`)
		options.press(button)
		eventually(t, name+" is saved", func() bool {
			info, err := os.Stat(filepath.Join(dir, name))
			return err == nil && info.Size() > 0
		})
		c.set(object{"domains": []string{}, "patterns": []string{}})
		options.shows("None yet")
		importFile(name)
		options.shows("Added 2 rules from " + name)
	}
	c.awaitRules(rules)
}
