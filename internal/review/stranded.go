package review

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/impact"
)

// StillNames starts the remark about a line that keeps a name which is gone.
const StillNames = "It still names"

// namingLine is a line from before the change that names an item, cut at the name.
type namingLine struct {
	impact.Line
	before, name, after string
}

// strandedLine is a line whose name no longer works, unless the change edits the line too.
type strandedLine struct {
	namingLine
	severity model.Severity
	message  string
}

// reportStrandedLines reports the lines that still use an item which the change renames, removes or puts out of their reach. It
// searches the snapshot from before the change, because the later one no longer knows an old name.
func (r *reportBuilder) reportStrandedLines() {
	var items []*model.Item
	reachBefore, reachAfter := newReach(r.Before), newReach(r.After)
	for _, p := range r.pairs {
		was, now := p.before, p.after
		if was == nil || was.Aside != "" || !was.Kind.Callable() && was.Kind != model.Plugin && was.Kind != model.MCP {
			continue
		}
		// An item that did not load strands nothing by a change of status, so the repository is not searched for it.
		if now == nil || now.Name != was.Name || now.Path != was.Path || now.Status != was.Status && was.Status.Usable() ||
			reachBefore.of(nil, was) > reachAfter.of(nil, now) || now.Fields.DisableModelInvocation && !was.Fields.DisableModelInvocation {
			items = append(items, was)
		}
	}
	found, stranded := impact.Search(r.Before, items), map[string][]strandedLine{}
	for _, item := range items {
		r.addUnread(found[item.ID].Unread...)
		remaining := r.remainingNames(item)
		for _, line := range namingLines(found[item.ID].Lines) {
			severity, message := model.Note, ""
			switch {
			case remaining.serve(line, item):
				message = r.lostReach(line, item, reachBefore, reachAfter)
			case line.Use == impact.Call:
				severity, message = model.Warning, fmt.Sprintf("It calls %s, which %s", line.name, r.whatBecameOf(item))
			case line.meansItem():
				message = fmt.Sprintf("%s %s, which %s", StillNames, line.name, r.whatBecameOf(item))
			}
			if message != "" {
				stranded[line.Repo] = append(stranded[line.Repo], strandedLine{line, severity, message})
			}
		}
	}
	for _, repo := range r.After.Repos {
		r.reportUnedited(repo.Name, stranded[repo.Name])
	}
}

func namingLines(lines []impact.Line) (naming []namingLine) {
	for _, line := range lines {
		at := slices.IndexFunc(line.Text, func(span model.Span) bool { return span.Marked })
		if at < 0 || isChangelog(line.Path) || line.Path == verdicts.File { // A verdict on a call outlasts its target.
			continue
		}
		cut := namingLine{Line: line, name: line.Text[at].Text}
		if at > 0 {
			cut.before = line.Text[at-1].Text
		}
		if at+1 < len(line.Text) {
			cut.after = line.Text[at+1].Text
		}
		naming = append(naming, cut)
	}
	return naming
}

// isChangelog reports whether a file is a changelog or release notes, where old names are expected.
func isChangelog(file string) bool {
	name := strings.ToLower(path.Base(file))
	return strings.HasPrefix(name, "changelog") || strings.HasPrefix(name, "release") && strings.Contains(name, "notes")
}

// reportUnedited reports those of a repository's stranded lines that are still there after the change.
func (r *reportBuilder) reportUnedited(repo string, lines []strandedLine) {
	var names []string
	for _, line := range lines {
		names = append(names, line.name)
	}
	owners, numbers := map[string]*model.Item{}, map[[2]string]int{}
	for _, file := range impact.FilesNaming(r.After.Repo(repo), names) {
		owners[file.Path] = file.Owner
		for _, now := range slices.Backward(file.Lines) { // Of equal lines, the first is kept.
			numbers[[2]string{file.Path, strings.TrimSpace(now.Text)}] = now.Number
		}
	}
	for _, line := range lines {
		file := r.pathAfter(repo, line.Path)
		if number, found := numbers[[2]string{file, strings.TrimSpace(line.Whole)}]; found {
			r.addBrokenCall(owners[file], line.name, Change{Repo: repo, Path: file, Line: number, Severity: line.severity, Message: line.message})
		}
	}
}

var (
	beforeCommand = regexp.MustCompile("(?:^|[\\s`\"'(])/$")
	afterCommand  = regexp.MustCompile(`^(?:/|[.:]\w|:$)`)
	beforeKind    = regexp.MustCompile("(?i)(?:--agent[ =]|@agent-|\\b(?:subagent_type|agent|skill)\"? *[:=(] *)[\"'`]?$")
	afterKind     = regexp.MustCompile("(?i)^[\"'`*]* (?:skill|agent|subagent)\\b")
	inKindFolder  = regexp.MustCompile(`\b(?:skills|agents|commands)/$`)
	// instructingExtensions are those of the files in which "/name" is more likely a command than the path of a URL.
	instructingExtensions = []string{"", ".md", ".mdx", ".txt", ".sh", ".bash", ".ps1", ".yml", ".yaml"}
)

func (l namingLine) isSlashCommand() bool {
	return beforeCommand.MatchString(l.before) && !afterCommand.MatchString(l.after)
}

func (l namingLine) isPath() bool {
	return inKindFolder.MatchString(l.before) || strings.HasPrefix(l.after, ".md") || strings.HasPrefix(l.after, "/SKILL.md")
}

// meansItem reports whether the name stands for the item.
func (l namingLine) meansItem() bool {
	switch l.Use {
	case impact.Namesake, impact.Word:
		return false
	case impact.Own: // In the item's own files, only a slash command counts, since the user is told to type it.
		return l.isSlashCommand()
	}
	// A line that the graph does not know counts only if the name cannot be an everyday word there.
	instructs := slices.Contains(instructingExtensions, path.Ext(l.Path)) || strings.Contains(strings.ToLower(l.Whole), "claude")
	return l.Type != "" || strings.ContainsAny(l.name, "-:_") || inKindFolder.MatchString(l.before) || beforeKind.MatchString(l.before) ||
		instructs && (l.isSlashCommand() || afterKind.MatchString(l.after))
}

// remainingNames holds, in lower case, what still works after the change for an item or another of its kind.
type remainingNames struct{ called, inPaths, paths map[string]bool }

func (r *reportBuilder) remainingNames(gone *model.Item) remainingNames {
	kind := namespace(gone)
	if now := r.successor(gone.ID); now != nil {
		kind = namespace(now)
	}
	if known, found := r.remaining[kind]; found {
		return known
	}
	names := remainingNames{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, p := range r.pairs {
		if p.after == nil || namespace(p.after) != kind {
			continue
		}
		for _, at := range p.after.Placements {
			for _, name := range append(at.Names(), vocab.BareName(at.Name)) {
				names.called[strings.ToLower(name)] = true
			}
			location := strings.ToLower(locationOf(p.after.Kind, at.Path))
			names.paths[location], names.inPaths[strings.TrimSuffix(path.Base(location), ".md")] = true, true
		}
	}
	r.remaining[kind] = names
	return names
}

// locationOf returns the folder of a skill, and the file of any other item.
func locationOf(kind model.Kind, file string) string {
	if kind == model.Skill {
		return path.Dir(file)
	}
	return file
}

// serve reports whether a line's name still leads somewhere. The name of an agent's file does so only as part of a path.
func (n remainingNames) serve(line namingLine, item *model.Item) bool {
	name, location := strings.ToLower(strings.Trim(line.name, ":@")), strings.ToLower(locationOf(item.Kind, item.Path))
	switch {
	case !item.Kind.Callable() || !line.isPath():
		return n.called[name]
	case strings.Contains(location, "/") && strings.Contains(strings.ToLower(line.Whole), location) && !n.paths[location]:
		return false
	}
	return n.inPaths[name]
}

// access says who can start an item in some session.
type access int

const (
	nobody access = iota
	personOnly
	modelToo
)

// reach tells who can start an item where. It works out each context once.
type reach struct {
	snapshot *index.Snapshot
	contexts map[*model.Context]map[*model.Item]access
	tops     map[string]*model.Context
}

func newReach(s *index.Snapshot) reach {
	r := reach{s, map[*model.Context]map[*model.Item]access{}, map[string]*model.Context{}}
	for _, repo := range s.Repos {
		r.tops[repo.Name] = topContext(s, repo.Name)
	}
	return r
}

// of returns who can start an item in the context of a caller or, if that is nil, in the top folder.
func (r reach) of(caller, item *model.Item) access {
	context := r.tops[item.Repo]
	if caller != nil {
		context, _ = r.snapshot.ContextByID(caller.Placements[0].Context)
	}
	if context != nil && r.contexts[context] == nil {
		r.contexts[context] = map[*model.Item]access{}
		for m := range context.All() {
			switch {
			case !m.Status.Usable() || m.Override == "off":
			case m.Item.Fields.DisableModelInvocation || m.Override == "user-invocable-only" || m.Barred != "":
				r.contexts[context][m.Item] = personOnly
			default:
				r.contexts[context][m.Item] = modelToo
			}
		}
	}
	return r.contexts[context][item]
}

var saysToUse = regexp.MustCompile(`(?i)\b(?:use|using|invoke|call|run|load|apply|follow|trigger|launch|delegate)\b[^.!?]*$`)

// lostReach returns the remark for a line that says to use an item which its reader can no longer start, or "".
func (r *reportBuilder) lostReach(line namingLine, item *model.Item, before, after reach) string {
	now := r.successor(item.ID)
	if now == nil || !item.Kind.Callable() || line.Use == impact.Own || line.isPath() || !line.meansItem() {
		return ""
	}
	var caller, callerNow *model.Item
	if line.Item != nil {
		caller, callerNow = r.Before.Item(line.Item.ID), r.successor(line.Item.ID)
	}
	if caller != nil && callerNow == nil || caller == nil && line.Repo != r.Repo {
		return ""
	}
	was, is := before.of(caller, item), after.of(callerNow, now)
	told := line.Use == impact.Call || line.Use == impact.MayCall || saysToUse.MatchString(line.before)
	switch {
	case is >= was:
	case is == nobody && (told || line.isSlashCommand() || beforeKind.MatchString(line.before)):
		return strings.TrimSpace(fmt.Sprintf("It still says to use %s, which no longer loads here. %s",
			line.name, cmp.Or(now.Reason, "It is now in "+now.Path+".")))
	// A slash command in a script or a manual is for a person, and still works.
	case is == personOnly && told && caller != nil && (!line.isSlashCommand() || line.Use == impact.MayCall):
		return fmt.Sprintf("It still says to use %s, which only a person can start now.", line.name)
	}
	return ""
}
