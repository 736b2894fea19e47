package edit

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/impact"
)

// renamedPart returns the new form of a path's last part, or "" if that is not one of the words.
func (r *rewriter) renamedPart(part string) string {
	for _, word := range r.words {
		if ending, found := strings.CutPrefix(part, word); found && slices.Contains([]string{"", ".md", ".agent.md"}, ending) {
			return r.newWord + ending
		}
	}
	return ""
}

// realEntry follows the links in a path, but not one at its end.
func (r *rewriter) realEntry(name string) string {
	dir, _, _ := r.editor.Tree().Resolve(path.Dir(name))
	return path.Join(dir, path.Base(name))
}

// moveFiles moves the item's file or folder and the links that bear its name, and keeps every link to them working.
func (r *rewriter) moveFiles() error {
	tree, moved := r.editor.Tree(), map[string]bool{}
	for _, at := range r.homes(r.item) {
		moved[r.realEntry(at)] = r.renamedPart(path.Base(at)) != ""
	}
	var links []string
	for _, dir := range tree.Walk(new(fault.List)) {
		for _, entry := range tree.List(dir) {
			if name := path.Join(dir, entry.Name); entry.IsLink() {
				links = append(links, name)
				real, _, _ := tree.Resolve(name)
				moved[name] = moved[name] || slices.Contains(r.homes(r.item), real) && r.renamedPart(entry.Name) != ""
			}
		}
	}
	for _, link := range links {
		parts := strings.Split(tree.Target(link), "/")
		target := slices.Clone(parts)
		for i, part := range parts {
			if r.renamedPart(part) != "" && moved[r.realEntry(path.Join(path.Dir(link), path.Join(parts[:i+1]...)))] {
				target[i] = r.renamedPart(part)
			}
		}
		if !slices.Equal(target, parts) {
			r.editor.Retarget(link, strings.Join(target, "/"))
		}
	}
	for from, moves := range moved {
		if !moves {
			continue
		}
		to := path.Join(path.Dir(from), r.renamedPart(path.Base(from)))
		if _, taken := tree.Lookup(path.Dir(to), path.Base(to)); taken {
			return question.Invalid("%s is taken: %s exists", r.newWord, to)
		}
		r.editor.Move(from, to)
	}
	return nil
}

// renameDeclaration changes the name in the item's own frontmatter, which the search leaves out.
func (r *rewriter) renameDeclaration() error {
	key, declared := r.item.Key("name")
	if !declared {
		return nil
	}
	text, err := r.editor.Text(r.item.Path)
	if err != nil {
		return err
	}
	lines := strings.SplitAfter(text, "\n")
	if key.Line < 1 || key.Line > len(lines) {
		return nil
	}
	start, value := len(strings.Join(lines[:key.Line-1], "")), strings.Index(lines[key.Line-1], ":")
	for _, word := range r.words {
		// The last one is the name in "name: kit:kit".
		line, _, _ := strings.Cut(lines[key.Line-1], " #")
		if all := impact.Offsets(line, word); all != nil && all[len(all)-1] > value {
			at := all[len(all)-1]
			if renamed := inCaseOf(line[at:at+len(word)], word, r.newWord); renamed != "" {
				r.editor.Replace(r.item.Path, start+at, start+at+len(word), renamed)
			}
		}
	}
	return nil
}

// renameTools changes the names of the tools of a plugin's MCP servers, which hold the plugin's name.
func (r *rewriter) renameTools() error {
	if r.item.Kind != model.Plugin {
		return nil
	}
	const start = "mcp__plugin_"
	var names []string
	for _, other := range r.snapshot.Items {
		if other.Kind == model.MCP && other.Repo == r.item.Repo && other.Plugin == r.item.Name {
			names = append(names, start+resolve.ToolName(other.Plugin+"_"+vocab.BareName(other.Name)))
		}
	}
	for _, file := range impact.FilesNaming(r.snapshot.Repo(r.item.Repo), names) {
		if file.Lines == nil {
			continue
		}
		text, err := r.editor.Text(file.Path)
		if err != nil {
			return err
		}
		for _, name := range names {
			for _, at := range impact.Offsets(text, name) {
				r.editor.Replace(file.Path, at+len(start), at+len(start)+len(resolve.ToolName(r.item.Name)), r.newWord)
			}
		}
	}
	return nil
}
