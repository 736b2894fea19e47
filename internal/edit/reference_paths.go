package edit

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

var (
	pathBefore = regexp.MustCompile(`(?:\w+://)?[\w.~$@{}*/\\-]*$`)
	pathAfter  = regexp.MustCompile(`^[\w./-]*`)
	extension  = regexp.MustCompile(`^\.[a-z][a-z0-9]*`)
	// In "plan/review" and "/plan/review" a slash means "or", so a path needs a further sign.
	folderOfItems = regexp.MustCompile(`(?:^|[/\\])(?:\.\.?|skills|agents|commands|plugins|\$\w+|\$\{\w+\})[/\\]+$|[/\\].+[/\\]$`)
	branchInURL   = regexp.MustCompile(`^.*?/(?:blob|tree|raw|refs/heads)/[^/]+/|^\w+://raw\.[^/]+/[^/]+/[^/]+/[^/]+/`)
)

// pathHead is the part of a path before the word.
func (o occurrence) pathHead() string {
	if !strings.HasSuffix(o.before, "/") && !strings.HasSuffix(o.before, `\`) {
		return ""
	}
	return pathBefore.FindString(o.before)
}

// pathTail is the part of a path after the word.
func (o occurrence) pathTail() string { return strings.TrimRight(pathAfter.FindString(o.after), ".") }

// isPath reports whether the word is a part of a path or an address.
func (o occurrence) isPath() bool {
	head, tail := o.pathHead(), o.pathTail()
	isFolder := strings.HasPrefix(tail, "/") && (strings.HasSuffix(tail, "/") || strings.Count(tail, "/") > 1 || path.Ext(tail) != "")
	return isFolder || extension.MatchString(tail) || folderOfItems.MatchString(head) ||
		len(head) > 1 && (strings.HasSuffix(strings.TrimSuffix(o.before, head), "](") || o.isEnclosedWith(head, tail))
}

// isEnclosedWith reports whether the word, with what adjoins it, fills a pair of quotes.
func (o occurrence) isEnclosedWith(head, tail string) bool {
	return isEnclosed(strings.TrimSuffix(o.before, head), strings.TrimPrefix(o.after, tail))
}

// homes lists the paths at which an item's file or folder is found.
func (r *rewriter) homes(item *model.Item) []string {
	all := []string{home(item, item.Path)}
	for _, p := range item.Placements {
		if at := home(item, p.Path); !slices.Contains(all, at) {
			all = append(all, at)
		}
	}
	// A skill at the top of a plugin does not take the plugin's folder with it.
	return slices.DeleteFunc(all, func(at string) bool {
		return item.Kind == model.Skill && r.pluginFolders[at]
	})
}

// decidePath returns why a path stays, or "" if it leads through the item's file or folder.
func (r *rewriter) decidePath(o occurrence) Why {
	head, tail := strings.ReplaceAll(o.pathHead(), `\`, "/"), o.pathTail()
	last, _, _ := strings.Cut(o.written+tail, "/")
	if !slices.ContainsFunc(r.homes(r.item), func(at string) bool { return path.Base(at) == last }) {
		return OtherPath
	}
	if strings.Contains(head, "://") {
		return r.decideURL(head, last)
	}
	written := path.Clean(strings.TrimPrefix(head, "@") + last)
	bases := []string{path.Dir(o.file), "."}
	if o.owner != nil {
		owner := r.snapshot.Item(o.owner.ID)
		bases = []string{path.Dir(o.file), path.Dir(owner.Path), owner.Root, "."}
		if rest, found := strings.CutPrefix(written, "${CLAUDE_PLUGIN_ROOT}/"); found {
			written, bases = rest, []string{owner.Root}
		}
	}
	if folder := o.marketplaceSource(); folder != "" && r.item.Kind != model.Plugin {
		bases = []string{folder}
	}
	for _, base := range bases {
		at := path.Join(base, written)
		if slices.Contains(r.homes(r.item), at) {
			return ""
		}
		if real, _, err := r.editor.Tree().Resolve(at); err == nil {
			return unless(slices.Contains(r.homes(r.item), real), OtherPath)
		}
	}
	return r.decideByEnding(o, written)
}

// marketplaceSource returns the folder of the plugin in whose entry in a marketplace an occurrence lies, or "". Its paths start there.
func (o occurrence) marketplaceSource() string {
	if path.Base(o.file) != "marketplace.json" {
		return ""
	}
	var market struct{ Plugins []json.RawMessage }
	text, end := strings.Join(o.lines, "\n"), 0
	if json.Unmarshal([]byte(text), &market) != nil {
		return ""
	}
	for _, raw := range market.Plugins {
		var entry struct{ Source string }
		start := end + strings.Index(text[end:], string(raw))
		if end = start + len(raw); start <= o.offset && o.offset < end && json.Unmarshal(raw, &entry) == nil {
			return path.Join(path.Dir(path.Dir(o.file)), entry.Source)
		}
	}
	return ""
}

// decideURL changes only an address of a file in this repository.
func (r *rewriter) decideURL(head, last string) Why {
	_, project, _ := strings.Cut(r.snapshot.Repo(r.item.Repo).Checkout.Place, "/")
	inside := branchInURL.ReplaceAllString(head, "") + last
	isOurs := project != "" && strings.Contains(strings.ToLower(head), "/"+strings.ToLower(project)+"/")
	return unless(isOurs && slices.Contains(r.homes(r.item), inside), OtherPath)
}

// decideByEnding settles a path that starts somewhere unknown, such as at a variable or in the folder that it is installed to. It
// belongs to the namesake whose own path ends most like it.
func (r *rewriter) decideByEnding(o occurrence, written string) Why {
	parts, most := strings.Split(written, "/"), 0
	var closest []*model.Item
	for _, other := range r.namesakes {
		shared := 0
		for _, at := range r.homes(other) {
			shared = max(shared, sharedLastParts(parts, strings.Split(at, "/")))
		}
		if shared > most {
			most, closest = shared, nil
		}
		if shared == most {
			closest = append(closest, other)
		}
	}
	isInItems := len(parts) > 1 && parts[len(parts)-2] == string(r.item.Kind)+"s"
	inside := o.pathTail()
	holdsIt := r.item.Kind == model.Command || r.item.Kind == model.Agent
	if !holdsIt && strings.Trim(inside, "/") != "" {
		_, _, err := r.editor.Tree().Resolve(home(r.item, r.item.Path) + inside)
		holdsIt = err == nil
	}
	startsUnknown := len(parts) == 1 || strings.ContainsAny(parts[len(parts)-2], "$}*") || parts[len(parts)-2] == ".."
	switch {
	case most > 1 || isInItems, holdsIt && (startsUnknown || r.item.Kind == model.Skill), len(parts) == 1 && isDistinctive(o.word):
		return r.decideAmong(o, closest)
	case startsUnknown:
		return Unsure
	}
	return OtherPath
}

func sharedLastParts(a, b []string) (count int) {
	for count < min(len(a), len(b)) && a[len(a)-1-count] == b[len(b)-1-count] {
		count++
	}
	return count
}

func unless(meansItem bool, why Why) Why {
	if meansItem {
		return ""
	}
	return why
}
