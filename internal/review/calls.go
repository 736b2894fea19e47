package review

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/impact"
)

// reportBrokenCalls reports each call that worked before the change and no longer does. The remark is placed at the caller.
func (r *reportBuilder) reportBrokenCalls() {
	worked := map[[2]string]*model.Item{}
	for _, edge := range r.Before.Edges {
		if from := r.successor(edge.From); from != nil && edge.State == model.Resolved && edge.Type.Call() {
			worked[[2]string{from.ID, strings.ToLower(edge.Target)}] = r.Before.Item(edge.To)
		}
	}
	for _, edge := range r.After.Edges {
		target := worked[[2]string{edge.From, strings.ToLower(edge.Target)}]
		if target != nil && edge.Type.Call() && (edge.State == model.Missing || edge.State == model.Blocked) {
			from, why := r.After.Item(edge.From), r.whatBecameOf(target)
			if edge.State == model.Blocked {
				why = "can no longer be called this way. " + edge.Reason
			}
			r.addBrokenCall(from, edge.Target, Change{
				Repo: from.Repo, Path: edge.Path, Line: edge.Line, Severity: model.Warning,
				Message: fmt.Sprintf("It calls %s, which %s", edge.Target, why),
			})
		}
	}
	for _, p := range r.pairs {
		if p.before != nil && p.before.Aside == "" && (p.before.Kind.Callable() || p.before.Kind == model.Plugin || p.before.Kind == model.MCP) &&
			(p.after == nil || p.after.Name != p.before.Name || p.after.Path != p.before.Path) {
			r.reportStaleNames(p.before)
		}
	}
}

// whatBecameOf ends a sentence by saying whether the change removes, renames or moves an item.
func (r *reportBuilder) whatBecameOf(item *model.Item) string {
	switch now := r.successor(item.ID); {
	case now == nil:
		return "this change removes."
	case now.Name != item.Name:
		return "this change renames to " + now.Name + "."
	default:
		return "this change moves to " + now.Path + "."
	}
}

// reportStaleNames reports the lines that still use an item's old name. It searches the snapshot from before the change,
// because the later snapshot no longer knows the name and so finds no call in those lines.
func (r *reportBuilder) reportStaleNames(item *model.Item) {
	var lines []impact.Line
	for {
		report, err := impact.Of(r.Before, item.ID, "", question.Page{Offset: len(lines), Limit: question.MaxLimit})
		lines = append(lines, report.Lines.List...)
		if err != nil || len(report.Lines.List) == 0 || len(lines) >= report.Lines.Total {
			break
		}
	}
	for _, line := range lines {
		at := slices.IndexFunc(line.Text, func(span model.Span) bool { return span.Marked })
		if at < 0 || isChangelog(line.Path) || !meansItem(line, at) {
			continue
		}
		name := line.Text[at].Text
		if r.nameStillExists(item, name) {
			continue
		}
		severity, verb := model.Warning, "calls"
		if line.Use != impact.Call {
			severity, verb = model.Note, "still names"
		}
		if owner, file, number := r.findLineAfter(line, name); number > 0 {
			r.addBrokenCall(owner, name, Change{
				Repo: line.Repo, Path: file, Line: number, Severity: severity,
				Message: fmt.Sprintf("It %s %s, which %s", verb, name, r.whatBecameOf(item)),
			})
		}
	}
}

var (
	beforeCommand = regexp.MustCompile("(?:^|[\\s`\"'(])/$")
	afterCommand  = regexp.MustCompile(`^(?:/|\.\w)`)
)

// meansItem reports whether the name in a line's marked span stands for the item.
func meansItem(line impact.Line, at int) bool {
	switch line.Use {
	case impact.Namesake, impact.Word:
		return false
	case impact.Own: // In the item's own files, only a slash command counts, since the user is told to type it.
		return at > 0 && beforeCommand.MatchString(line.Text[at-1].Text) &&
			(at+1 == len(line.Text) || !afterCommand.MatchString(line.Text[at+1].Text))
	default: // A line that the graph does not know counts only if the name cannot be an everyday word.
		return line.Type != "" || strings.ContainsAny(line.Text[at].Text, "-:_")
	}
}

// isChangelog reports whether a file is a changelog or release notes, where old names are expected.
func isChangelog(file string) bool {
	name := strings.ToLower(path.Base(file))
	return strings.HasPrefix(name, "changelog") || strings.HasPrefix(name, "release") && strings.Contains(name, "notes")
}

// nameStillExists reports whether, after the change, the item itself or another of its kind can still be called by the name.
func (r *reportBuilder) nameStillExists(gone *model.Item, name string) bool {
	name = strings.Trim(name, ":@")
	holds := func(at model.Placement) bool {
		names := []string{at.Name, vocab.BareName(at.Name), strings.TrimSuffix(path.Base(at.Path), ".md"), path.Base(path.Dir(at.Path))}
		return slices.ContainsFunc(append(names, at.Aliases...), func(other string) bool { return strings.EqualFold(other, name) })
	}
	return slices.ContainsFunc(r.pairs, func(p pair) bool {
		return p.after != nil && (namespace(p.after) == namespace(gone) || p.before == gone) && slices.ContainsFunc(p.after.Placements, holds)
	})
}

// findLineAfter looks for a line from before the change in the same file after it. The number is 0 if the line was edited or deleted.
func (r *reportBuilder) findLineAfter(line impact.Line, name string) (owner *model.Item, file string, number int) {
	before := r.fileNaming(r.Before.Repo(line.Repo), line.Path, name)
	was := strings.TrimSpace(strings.Split(before.Text, "\n")[min(line.Line-1, strings.Count(before.Text, "\n"))])
	if was == "" {
		return nil, "", 0
	}
	after := r.fileNaming(r.After.Repo(line.Repo), r.pathAfter(line.Repo, line.Path), name)
	at := slices.IndexFunc(strings.Split(after.Text, "\n"), func(now string) bool { return strings.TrimSpace(now) == was })
	return after.Owner, after.Path, at + 1
}

// nameSearch identifies one search of a repository for a name.
type nameSearch struct {
	repo *reading.Repo
	name string
}

// fileNaming returns the file at a path if it holds a name, or else an empty File. Each repository is scanned once for each name.
func (r *reportBuilder) fileNaming(repo *reading.Repo, path, name string) impact.File {
	key := nameSearch{repo, name}
	if _, searched := r.searches[key]; !searched {
		r.searches[key] = impact.FilesNaming(repo, []string{key.name})
	}
	for _, file := range r.searches[key] {
		if file.Path == path {
			return file
		}
	}
	return impact.File{}
}

// addBrokenCall reports a broken call, at most once for each file and name. The caller may be nil.
func (r *reportBuilder) addBrokenCall(caller *model.Item, name string, change Change) {
	key := strings.Join([]string{string(BrokenCall), change.Repo, change.Path, vocab.BareName(strings.ToLower(name))}, "\x00")
	if r.reported[key] || caller != nil && caller.Aside != "" {
		return
	}
	r.reported[key], change.Type, change.Name = true, BrokenCall, path.Base(change.Path)
	if caller != nil {
		change.Name, change.Kind, change.Item = caller.Name, caller.Kind, caller.ID
	}
	r.add(change)
}
