package views

import "strings"

// patchedFile is the part of a patch that is about one file.
type patchedFile struct{ path, change, hunks string }

// filesOfPatch splits a patch in git's format into its files, and puts their headers into words.
func filesOfPatch(diff string) (files []patchedFile) {
	for _, part := range strings.Split("\n"+diff, "\ndiff --git ")[1:] {
		header, hunks, hasHunks := strings.Cut(part, "\n@@")
		names, _, _ := strings.Cut(header, "\n")
		// Unless the file moves, the line holds its path twice.
		file := patchedFile{path: strings.Replace(strings.TrimSpace(names[len(names)/2:]), "b/", "", 1)}
		if hasHunks {
			file.hunks = "@@" + strings.TrimSuffix(hunks, "\n")
		}
		for line := range strings.SplitSeq(header, "\n") {
			if from, found := strings.CutPrefix(line, "rename from "); found {
				file.change = "moved from " + from
			} else if to, found := strings.CutPrefix(line, "rename to "); found {
				file.path = to
			} else if strings.HasPrefix(line, "new file mode") {
				file.change = "added"
			} else if strings.HasPrefix(line, "deleted file mode") {
				file.change = "removed"
			} else if line == "new mode 100755" {
				file.change = "made executable"
			}
		}
		files = append(files, file)
	}
	return files
}
