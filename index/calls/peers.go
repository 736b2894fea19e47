package calls

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

var (
	listEntry  = regexp.MustCompile("^(\\s*)(?:[-*+]|\\d+[.)]) +([*`\\[@/]*)([a-z][\\w:.-]*\\w)")
	tableEntry = regexp.MustCompile("^() *([*`\\[@/]*)([a-z][\\w:.-]*\\w)[*`]*(?:\\]\\([^)]*\\))? *$")
)

// entryName returns the name that opens a list entry or, if column is above 0, fills that cell of a table row. shape holds the indent and
// the markup before the name.
func entryName(line string, column int) (name, shape string) {
	pattern := listEntry
	if column > 0 {
		cells := strings.Split(strings.TrimRight(line, "\r"), "|")
		if column >= len(cells) {
			return "", ""
		}
		pattern, line = tableEntry, cells[column]
	}
	if match := pattern.FindStringSubmatch(line); match != nil {
		if strings.HasSuffix(match[2], "`") && !strings.HasPrefix(line[len(match[0]):], "`") && column == 0 {
			return "", "" // a command line, such as `gh pr view`
		}
		return match[3], match[1] + match[2]
	}
	return "", ""
}

// addMissingPeers adds a missing call for each unknown name in a list or a table's column whose other entries are called items. There the
// neighbours give the kind that the line itself leaves out.
func (s *source) addMissingPeers() {
	if !s.Kind.Callable() {
		return
	}
	done := map[[2]int]bool{}
	for _, call := range slices.Clone(s.edges) {
		if !call.Type.Call() || call.Declared || call.State != model.Resolved || call.Path != s.Path {
			continue
		}
		lines := s.texts.linesOf(s.Source)
		at, column := call.Line-1, 0
		if at >= len(lines) {
			continue
		}
		if before, _, _ := strings.Cut(lines[at], call.Target); strings.HasPrefix(lines[at], "|") {
			column = strings.Count(before, "|")
		}
		name, shape := entryName(lines[at], column)
		if name != call.Target || done[[2]int{at, column}] {
			continue
		}
		for at > 0 && strings.TrimSpace(lines[at-1]) != "" {
			at--
		}
		var unknown []model.Edge
		known := 0
		for ; at < len(lines) && strings.TrimSpace(lines[at]) != ""; at++ {
			done[[2]int{at, column}] = true
			switch peer, like := entryName(lines[at], column); {
			case peer == "" || like != shape:
			case s.repo.names.lookup(peer) != 0 || isBuiltin(peer, callables):
				known++
			case (strings.TrimSpace(shape) != "" || strings.Contains(peer, "-")) && isLiteral(peer, `"`, true) && !s.isSomethingElse(peer):
				edge := model.Edge{
					Type: call.Type, Target: peer, Basis: model.ByWording, Why: "listed among items that are called",
					Path: s.Path, Line: at + 1, Sentence: excerpt(lines[at], 0),
				}
				edge.State, edge.Reason = s.absence(peer, false)
				unknown = append(unknown, edge)
			}
		}
		if known >= 2 && known >= len(unknown) {
			for _, edge := range unknown {
				s.add(edge)
			}
		}
	}
}
