package reading

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// unreadFaults maps each lint rule that means a file was skipped to the reason that is shown for the skipped file.
var unreadFaults = map[string]string{
	fault.Unreadable: "it is not a readable text file or folder",
	fault.PastLimit:  "all or part of it is past a limit",
	fault.LinkLeaves: "it leads outside the source, or to private files",
}

// collectUnread merges the files that each stage skipped into one list, sorted by path. Entries whose path is hidden
// come last, in an order that reveals nothing about their names.
func collectUnread(c *resolve.Catalog, tree *source.Tree) []model.Unread {
	var all []model.Unread
	for _, f := range c.Faults {
		if reason := unreadFaults[f.Rule]; reason != "" {
			all = append(all, model.Unread{Path: f.Path, Reason: reason})
		}
	}
	for _, context := range c.Contexts {
		for _, absent := range context.Absent {
			for _, plugin := range absent.Plugins {
				if c.Aside[context.Dir] == "" {
					all = append(all, model.Unread{Path: plugin + "@" + absent.Marketplace, Reason: AbsentPlugin})
				}
			}
		}
	}
	var named, unnamed []model.Unread
	for _, entry := range slices.Concat(all, c.Unread, tree.Unread()) {
		if entry.Repo = c.Repo; entry.Path == "" {
			unnamed = append(unnamed, entry)
		} else {
			named = append(named, entry)
		}
	}
	order := func(a, b model.Unread) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Reason, b.Reason))
	}
	slices.SortFunc(named, order)
	slices.SortFunc(unnamed, order)
	return append(slices.CompactFunc(named, func(a, b model.Unread) bool { return a.Path == b.Path }), unnamed...)
}

// AbsentPlugin is the reason given for an enabled plugin whose files were not found. The path of such an entry is the
// plugin's key, such as kit@acme.
const AbsentPlugin = "it is an enabled plugin that is not among the sources"
