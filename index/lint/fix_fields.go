package lint

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

func fixInertField(x *fixer) error {
	item := x.item(x.Item)
	key, _ := item.Key(x.Subject)
	switch {
	case item.Kind == model.Agent && typo.Plain(key.Name) == "allowedtools":
		return x.renameField(item, "tools")
	case item.Kind == model.Rule && key.Name == "globs":
		return x.renameField(item, "paths")
	case key.Name != "tools":
		return ErrNoFix
	case slices.ContainsFunc(listedTools(key), allowsEveryCommand):
		return needsChoice("as allowed-tools, the list would approve every shell command, and it may be meant as a limit")
	}
	return x.renameField(item, "allowed-tools")
}

var speltAs = regexp.MustCompile("is spelt `([\\w-]+)`\\.")

func fixMisspeltKey(x *fixer) error {
	meant := speltAs.FindStringSubmatch(x.Message)
	if meant == nil {
		return ErrNoFix
	}
	if path.Ext(x.Path) != ".json" {
		return x.renameField(x.item(x.Item), meant[1])
	}
	return x.renameJSONKey(x.Subject, meant[1])
}

// listedTools returns the entries of a list of tools, however the list is written.
func listedTools(key model.Key) []string {
	if node, err := parse.YAML(key.Value); err == nil && node.Is(parse.List) {
		return node.Texts()
	}
	return parse.SplitList(key.Value, true)
}

// whyListCannotBeTools says why an agent would be worse off with a list as its tools, or returns "".
func whyListCannotBeTools(item *model.Item, key model.Key) string {
	works := false
	for _, entry := range listedTools(key) {
		tool, _ := vocab.SplitRule(entry)
		if !isToolName(tool) {
			return tool + " is not a tool's name"
		}
		works = works || vocab.Tools.Has(tool) && !isToolWithheldFromAgent(item, tool) && !isToolDisallowed(item, tool)
	}
	if !works {
		return "it lists no built-in tool that a subagent gets"
	}
	return ""
}

// renameField renames the frontmatter key that the finding is about.
func (x *fixer) renameField(item *model.Item, name string) error {
	key, _ := item.Key(x.Subject)
	if _, taken := item.Key(name); taken && key.Line == x.Line {
		return needsChoice(name + " is set too")
	}
	if why := whyListCannotBeTools(item, key); name == "tools" && why != "" {
		return needsChoice("the agent could be left with no tool, since " + why)
	}
	return x.rewriteLine(func(line string) string { return strings.Replace(line, x.Subject, name, 1) })
}

// dropPermissionMode deletes a mode that only saves questions. One that restricts the agent stays, since its author needs another guard.
func dropPermissionMode(x *fixer) error {
	key, _ := x.item(x.Item).Key(x.Subject)
	if key.Name != "permissionMode" || !slices.Contains([]string{"acceptEdits", "auto", "bypassPermissions", "manual"}, key.Value) {
		return needsChoice("the field has to be deleted, or its job done elsewhere")
	}
	return x.rewrite(x.Path, func(text string) (string, error) {
		lines := strings.Split(text, "\n")
		if line := lines[min(x.Line, len(lines))-1]; !strings.Contains(line, key.Value) || strings.ContainsAny(line, "#,{") {
			return "", ErrNoFix
		}
		return strings.Join(slices.Delete(lines, x.Line-1, x.Line), "\n"), nil
	})
}

func addAgentName(x *fixer) error {
	item := x.item(x.Item)
	if _, set := item.Key("name"); set || item.Description == "" {
		return ErrNoFix
	}
	name := strings.TrimSuffix(path.Base(x.Path), ".md")
	return x.rewriteLines(x.Path, 1, 1, func(opening string) string { return opening + "\nname: " + name })
}

func fixPathRule(x *fixer) error {
	_, entry, _ := strings.Cut(x.Subject, ": ")
	tool, specifier := vocab.SplitRule(entry)
	if pathRuleOf[tool] == "" || specifier == "" {
		return ErrNoFix
	}
	return x.rewriteLine(func(line string) string {
		return strings.Replace(line, quoteJSON(entry), quoteJSON(pathRuleOf[tool]+"("+specifier+")"), 1)
	})
}

func setExecuteBit(x *fixer) error {
	text, err := x.Text(x.Subject)
	if err != nil {
		return err
	}
	if !strings.HasPrefix(text, "#!") && path.Ext(x.Subject) != ".sh" {
		return needsChoice("the script has no #! line, so it needs an interpreter too")
	}
	x.SetExecutable(x.Subject)
	return nil
}
