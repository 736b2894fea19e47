package lint

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/text"
)

// Missing is a file that a skill's body refers to and its folder lacks.
type Missing struct {
	// Path is the missing file's path from the repository root. Line is the line of the skill's own file that refers to the missing file.
	Path string
	Line int
}

// References reports which of a skill's supporting files are referred to, directly by the skill or by another file that is referred to. The
// result is keyed by File.Path. A reference to a folder counts for every file in the folder.
func References(item *model.Item) (linked map[string]bool, missing []Missing) {
	dir := path.Dir(item.Path)
	byName, present := map[string][]model.File{}, map[string]bool{item.Path: true}
	for _, file := range item.Files {
		present[file.Path], byName[path.Base(file.Path)] = true, append(byName[path.Base(file.Path)], file)
		byName[path.Base(path.Dir(file.Path))+"/"] = append(byName[path.Base(path.Dir(file.Path))+"/"], file)
		for parent := path.Dir(file.Path); parent != dir && parent != "."; parent = path.Dir(parent) {
			present[parent] = true
		}
	}
	delete(byName, path.Base(dir)+"/")

	linked = map[string]bool{}
	asked := map[string]bool{}
	for queue := []string{item.Source}; len(queue) > 0; queue = queue[1:] {
		for word := range strings.FieldsFuncSeq(strings.ReplaceAll(queue[0], "%20", " "), isPathDelimiter) {
			word = strings.TrimRight(word, ".")
			if asked[word] || !strings.ContainsAny(word, "./") {
				continue
			}
			asked[word] = true
			for _, file := range filesMatchingPath(word, byName) {
				if !linked[file.Path] {
					linked[file.Path], queue = true, append(queue, file.Text)
				}
			}
		}
	}

	for _, ref := range findFileLinks(item.Body, item.BodyLine) {
		name := path.Join(dir, ref.path)
		if ref.base != pluginDir && !present[name] && isInsideSkillFolder(ref, dir, name, present) &&
			len(item.Files) < resolve.MaxSupportingFiles {
			missing = append(missing, Missing{name, ref.line})
		}
	}
	return linked, missing
}

func isPathDelimiter(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("./_-", r)
}

// filesMatchingPath returns the supporting files that a word from the text refers to: the files with the word's base name whose path also
// agrees with the word.
func filesMatchingPath(word string, byName map[string][]model.File) []model.File {
	if strings.HasSuffix(word, "/") {
		return byName[path.Base(word)+"/"]
	}
	files := byName[path.Base(word)]
	if len(files) < 2 {
		return files
	}
	tail := "/" + path.Join(path.Base(path.Dir(word)), path.Base(word))
	return slices.DeleteFunc(slices.Clone(files), func(file model.File) bool { return !strings.HasSuffix("/"+file.Path, tail) })
}

var customaryFolders = splitOnBars("references|reference|scripts|assets|templates|examples|resources")

// isInsideSkillFolder reports whether a path would be among the skill's files if it
// existed, and not in a nested skill or the user's project.
func isInsideSkillFolder(ref fileLink, dir, name string, present map[string]bool) bool {
	folder, _, nested := strings.Cut(path.Clean(ref.path), "/")
	return source.Below(name, dir) && folder != ".." && path.Base(name) != "SKILL.md" &&
		(!nested || present[path.Join(dir, folder)] || slices.Contains(customaryFolders, folder))
}

// The variables that can start a file path in a skill's text.
const (
	skillDir  = "${CLAUDE_SKILL_DIR}/"
	pluginDir = "${CLAUDE_PLUGIN_ROOT}/"
)

// fileLink is a Markdown link to a file, or a path that starts at a variable.
type fileLink struct {
	base, path string
	line       int
}

// findFileLinks lists each link once. It leaves out code fences, which hold samples
// of other files, and any path that is a pattern or a placeholder.
func findFileLinks(body string, firstLine int) []fileLink {
	if !strings.Contains(body, "](") && !strings.Contains(body, "${CLAUDE_") {
		return nil
	}
	var found []fileLink
	seen := map[string]bool{}
	for line := range text.Lines(body, firstLine) {
		if isInCodeBlock(line) {
			continue
		}
		add := func(base, target string) {
			if seen[base+target] {
				return
			}
			seen[base+target] = true
			if name, ok := filePathOfLinkTarget(target); ok {
				found = append(found, fileLink{base, name, line.Number})
			}
		}
		inCode := false
		for rest := line.Text; ; {
			before, after, isLink := strings.Cut(rest, "](")
			if !isLink {
				break
			}
			inCode, rest = inCode != (strings.Count(before, "`")%2 == 1), after
			if end := strings.IndexAny(after, ") ]"); !inCode && end > 0 && (after[end] == ')' || strings.HasPrefix(after[end:], ` "`)) {
				add("", after[:end])
			}
		}
		for _, base := range []string{skillDir, pluginDir} {
			for _, rest, ok := strings.Cut(line.Text, base); ok; _, rest, ok = strings.Cut(rest, base) {
				end := strings.IndexAny(rest, " `\"'),;")
				if end < 0 {
					end = len(rest)
				}
				if before := line.Text[:len(line.Text)-len(rest)-len(base)]; !writesTo.MatchString(before[max(len(before)-80, 0):]) {
					add(base, strings.TrimRight(rest[:end], ".:"))
				}
				rest = rest[end:]
			}
		}
	}
	return found
}

// writesTo matches the words before the path of a file that the skill creates itself, such as "save it to".
var writesTo = regexp.MustCompile("(?i)\\b(?:(?:write|save|append|output)[sd]?(?: [\\w ]{1,40})? (?:in)?to|creates?) `?$")

var placeholders = splitOnBars("path/to|path-to|your-|example.|xxx|...|filename|yyyy|nnn")

// capitalPlaceholder matches a part of a path that stands for any name, as in scripts/SCRIPT.py or TOPIC_NAME.md.
var capitalPlaceholder = regexp.MustCompile(`(?:^|/)(?:SCRIPT|FILE|FOLDER|DIR|PATH|(?:[A-Z]+[_-])*NAME)[./]`)

func filePathOfLinkTarget(target string) (string, bool) {
	if end := strings.IndexAny(target, "#?"); end >= 0 {
		target = target[:end]
	}
	name, err := url.PathUnescape(target)
	extension := strings.TrimPrefix(path.Ext(name), ".")
	isFile := extension != "" && len(extension) <= 5 && unicode.IsLower(rune(extension[0])) &&
		!slices.Contains([]string{"com", "org", "io", "net", "dev", "ai"}, extension)
	return name, err == nil && isFile && !strings.ContainsAny(name, ":$<>{}[]()*~\\@") && !path.IsAbs(name) &&
		!containsAny(strings.ToLower(name), placeholders) && !capitalPlaceholder.MatchString(name)
}
