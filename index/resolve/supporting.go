package resolve

import (
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
)

// MaxSupportingFiles is how many files of one skill are listed.
const MaxSupportingFiles = 2000

// maxDigested is the size of the largest supporting file that is hashed. Copies of larger ones are compared by size alone.
const maxDigested = 256 << 10

// supportingFiles lists the files in a skill's folder, without any nested skill, project or plugin. The text of Markdown files is included.
func (b *catalogBuilder) supportingFiles(skill string, faults *fault.List) []model.File {
	tree := b.tree
	var files []model.File
	for queue := []string{path.Dir(skill)}; len(queue) > 0; queue = queue[1:] {
		for _, entry := range tree.List(queue[0]) {
			name := source.Join(queue[0], entry.Name)
			switch {
			case name == skill || entry.Name == ".DS_Store" || tree.Excluded(name, entry.Type.IsDir()):
			case entry.Type.IsDir():
				if belongsToSkill(tree, name) {
					queue = append(queue, name)
				}
			case len(files) == MaxSupportingFiles:
				faults.Add(fault.PastLimit, skill, 1, "The skill has more files than the limit of %d. The rest are not listed.", MaxSupportingFiles)
				return sortedByPath(files)
			default:
				if file, ok := b.readSupportingFile(name, entry, faults); ok {
					files = append(files, file)
				}
			}
		}
	}
	return sortedByPath(files)
}

func sortedByPath(files []model.File) []model.File {
	slices.SortFunc(files, func(a, b model.File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

func belongsToSkill(tree *source.Tree, dir string) bool {
	name := path.Base(dir)
	if name == ".claude" || name == ".claude-plugin" || source.Vendored(name) ||
		tree.Skipped(dir) || strings.Count(dir, "/") >= source.MaxDepth {
		return false
	}
	_, isSkill := tree.Lookup(dir, "SKILL.md")
	_, isPlugin := tree.Lookup(dir, ".claude-plugin")
	return !isSkill && !isPlugin
}

func (b *catalogBuilder) readSupportingFile(name string, entry source.Entry, faults *fault.List) (model.File, bool) {
	tree, real := b.tree, name
	if entry.IsLink() {
		target, isDir, err := tree.Resolve(name)
		if err != nil || isDir || tree.Excluded(target, false) {
			return model.File{}, false
		}
		real = target
	}
	read := source.Remember(tree, real, name, func() supportingFile { return b.maskOrHashSupportingFile(name, real) })
	if read.key != (contentKey{}) {
		cache.Memoize(b.memo, read.key, func() parse.Masked { return read.masked }) // marks the cache entry as still in use
	}
	*faults = append(*faults, read.masked.Faults...)
	return read.File, true
}

type supportingFile struct {
	model.File
	// key and masked are set only for a Markdown file. They hold the file's cache key and its text with secrets masked.
	key    contentKey
	masked parse.Masked
}

// maskOrHashSupportingFile masks the secrets in a Markdown file, or takes the result from the cache. Of any other file it keeps only a
// hash.
func (b *catalogBuilder) maskOrHashSupportingFile(name, real string) supportingFile {
	if path.Ext(name) == ".md" {
		if data, giveBack, err := b.tree.ReadPooled(real); err == nil {
			defer giveBack()
			key := contentKey{file: name, digest: maphash.Bytes(digestSeed, data)}
			masked := cache.Memoize(b.memo, key, func() parse.Masked {
				text, _ := source.Text(data)
				return parse.Prose(name, text)
			})
			return supportingFile{model.File{Path: name, Size: int64(len(data)), Text: masked.Text}, key, masked}
		}
	}
	file := model.File{Path: name, Size: b.tree.Size(real)}
	if file.Size > 0 && file.Size <= maxDigested {
		if data, giveBack, err := b.tree.ReadPooled(real); err == nil {
			file.Digest = xxhash.Sum64(data)
			giveBack()
		}
	}
	return supportingFile{File: file}
}

// maxIncluded is how many files one item is followed into through @path.
const maxIncluded = 50

var folderVariables = strings.NewReplacer("@${CLAUDE_PLUGIN_ROOT}/", "@", "@${CLAUDE_SKILL_DIR}/", "@", "@${CLAUDE_PROJECT_DIR}/", "@")

// includedFiles reads the Markdown that a body attaches with @path, directly or through other such files.
func (b *catalogBuilder) includedFiles(file, body string) []model.File {
	files := []model.File{{Path: file, Text: body}}
	for i := 0; i < len(files); i++ {
		if !mayIncludeMarkdown(files[i].Text) {
			continue
		}
		for _, imported := range parse.Imports(folderVariables.Replace(files[i].Text)) {
			real := b.findIncluded(files[i].Path, imported.Target)
			if real != "" && len(files) <= maxIncluded && !slices.ContainsFunc(files, func(f model.File) bool { return f.Path == real }) {
				included, _ := b.readSupportingFile(real, source.Entry{}, new(fault.List))
				files = append(files, included)
			}
		}
	}
	if len(files) == 1 {
		return nil
	}
	return files[1:]
}

// mayIncludeMarkdown reports whether some line has ".md" after an "@", which most texts do not.
func mayIncludeMarkdown(text string) bool {
	for {
		_, rest, found := strings.Cut(text, "@")
		if !found {
			return false
		}
		if rest, text, _ = strings.Cut(rest, "\n"); strings.Contains(rest, ".md") {
			return true
		}
	}
}

// findIncluded returns the real path of the Markdown file that an @path names, or "". Authors write it from the file's folder, the
// plugin's or the project's, so each is tried.
func (b *catalogBuilder) findIncluded(from, written string) string {
	if path.Ext(written) != ".md" || path.IsAbs(written) {
		return ""
	}
	for folder := range Folders(from) {
		name := path.Join(folder, written)
		if real, isDir, err := b.tree.Resolve(name); err == nil && !isDir && !b.tree.Excluded(name, false) && !b.tree.Excluded(real, false) {
			return real
		}
	}
	return ""
}
