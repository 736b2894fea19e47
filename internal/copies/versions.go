package copies

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

// maxFileSize is the size of the largest file that is read. Larger ones are compared by size alone.
const maxFileSize = 1 << 20

// version is an item's files at one commit, or as they are now.
type version struct {
	// at is the position of the commit in the history, and path is where the item's file was then.
	at   int
	path string
	// id is equal for versions with the same files.
	id uint64
	// files has the keys of filesByRelativePath.
	files map[string]*fingerprint
}

// fingerprint stands for a file's text, whatever its encoding and line ends.
type fingerprint struct {
	object string
	id     uint64
	// lines is sorted, and leaves out blank lines. Each holds a line's hash in its upper bits, and its length in the lower 16.
	lines []uint64
}

const lengthBits = 1<<16 - 1

func newFingerprint(object string, data []byte, size int64) *fingerprint {
	text, _ := source.Text(data)
	if size > maxFileSize {
		text = strconv.FormatInt(size, 10)
	} else if strings.ContainsRune(text, 0) {
		text = strconv.FormatUint(xxhash.Sum64(data), 10)
	}
	f := &fingerprint{object: object, id: xxhash.Sum64String(text)}
	for line := range strings.SplitSeq(text, "\n") {
		if strings.TrimSpace(line) != "" {
			f.lines = append(f.lines, xxhash.Sum64String(line)&^lengthBits|uint64(min(len(line), lengthBits)))
		}
	}
	slices.Sort(f.lines)
	return f
}

// compare counts the lines that only one of two files has, and gives the share of their text that both have.
func (f *fingerprint) compare(other *fingerprint) (differing int, shared float64) {
	if f.id == other.id {
		return 0, 1
	}
	var common, apart uint64
	for a, b := f.lines, other.lines; len(a)+len(b) > 0; {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0] < b[0]:
			differing, apart, a = differing+1, apart+a[0]&lengthBits, a[1:]
		case len(a) == 0 || b[0] < a[0]:
			differing, apart, b = differing+1, apart+b[0]&lengthBits, b[1:]
		default:
			common, a, b = common+2*(a[0]&lengthBits), a[1:], b[1:]
		}
	}
	return max(differing, 1), float64(common) / float64(max(common+apart, 1))
}

func (v *version) add(name string, file *fingerprint) {
	v.files[name] = file
	v.id += xxhash.Sum64String(name + "\x00" + strconv.FormatUint(file.id, 16))
}

// editsFrom counts the lines that turn base into this version. Leaving out a file is one edit, however long the file is.
func (v *version) editsFrom(base *version) (edits int) {
	for name, file := range v.files {
		if old := base.files[name]; old == nil {
			edits += 1 + len(file.lines)
		} else {
			differing, _ := file.compare(old)
			edits += differing
		}
	}
	for name := range base.files {
		if v.files[name] == nil {
			edits++
		}
	}
	return edits
}

// nearest returns the index of the version from which the fewest edits lead to v. Among different versions that are equally near it
// takes the oldest, so that a change which the copy may lack is reported.
func nearest(v *version, past []*version) (at, edits int) {
	for i, base := range past {
		if count := v.editsFrom(base); i == 0 || count < edits || count == edits && base.id != past[at].id {
			at, edits = i, count
		}
	}
	return at, edits
}

// presentVersion reads an item's files as they are now. It returns nil if one cannot be read.
func presentVersion(tree *source.Tree, item *model.Item) *version {
	v := &version{path: item.Path, files: map[string]*fingerprint{}}
	for name, file := range filesByRelativePath(item) {
		var data []byte
		real, _, err := tree.Resolve(file.Path)
		if err == nil && file.Size <= maxFileSize {
			data, err = tree.Read(real)
		}
		if err != nil {
			return nil
		}
		v.add(name, newFingerprint("", data, max(file.Size, int64(len(data)))))
	}
	return v
}

func isFolderItem(file string) bool { return strings.EqualFold(path.Base(file), "SKILL.md") }

// pastVersions returns the committed versions of an item's file or folder, the newest first, without what the tree excludes.
// It follows the item through moves. It returns nil if the clone lacks some of the content.
func pastVersions(h *git.History, objects *git.Objects, tree *source.Tree, file string) []*version {
	var all []*version
	for files, i := []string{file}, 0; i < len(files); i++ {
		if tree.Excluded(files[i], false) {
			continue
		}
		committed, err := readVersions(h, objects, files[i])
		if err != nil {
			return nil
		}
		for _, v := range committed {
			all = append(all, visiblePart(v, tree))
			if from := changesAt(h, v.at).movedFrom(files[i]); from != "" && !slices.Contains(files, from) {
				files = append(files, from)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *version) int { return cmp.Compare(b.at, a.at) })
	// A move, or a merge that only takes over a branch's version, makes no new version.
	var past []*version
	seen := map[uint64]bool{}
	for _, v := range all {
		if !seen[v.id] || len(h.Entries[v.at].Parents) < 2 && past[len(past)-1].id != v.id {
			past, seen[v.id] = append(past, v), true
		}
	}
	slices.Reverse(past)
	return past
}

// A history remembers the versions of each path, and the fingerprint of each object, under these keys.
type (
	pathKey   string
	objectKey string
)

func readVersions(h *git.History, objects *git.Objects, file string) (versions []*version, err error) {
	if known, found := h.Memo.Load(pathKey(file)); found {
		return known.([]*version), nil
	}
	positions, own := h.Touching(file), path.Base(file)
	var folders []map[string]string
	if isFolderItem(file) {
		positions = h.Touching(path.Dir(file))
		if folders, err = objects.Folders(positions, path.Dir(file)); err != nil {
			return nil, err
		}
	} else {
		for _, at := range positions {
			folder := map[string]string{}
			if change, found := changesAt(h, at).written[file]; found {
				folder[own] = change.Object
			}
			folders = append(folders, folder)
		}
	}
	unread := map[string]bool{}
	for _, folder := range folders {
		for name, object := range folder {
			if _, known := h.Memo.Load(objectKey(object)); !known && belongsToSkill(folder, name) {
				unread[object] = true
			}
		}
	}
	err = objects.Read(slices.Sorted(maps.Keys(unread)), maxFileSize, func(object string, data []byte, size int64) {
		h.Memo.Store(objectKey(object), newFingerprint(object, data, size))
	})
	if err != nil {
		return nil, err
	}
	for i, folder := range folders {
		if folder[own] == "" {
			continue
		}
		v := &version{at: positions[i], path: file, files: map[string]*fingerprint{}}
		for name, object := range folder {
			if !belongsToSkill(folder, name) {
				continue
			}
			content, _ := h.Memo.Load(objectKey(object))
			if name == own {
				name = ""
			}
			v.add(name, content.(*fingerprint))
		}
		versions = append(versions, v)
	}
	h.Memo.Store(pathKey(file), versions)
	return versions, nil
}

// belongsToSkill leaves out of a past folder what is left out of a present one: nested skills, projects, plugins and packages.
func belongsToSkill(folder map[string]string, name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		base := path.Base(dir)
		if base == ".claude" || base == ".claude-plugin" || source.Vendored(base) ||
			folder[dir+"/SKILL.md"] != "" || folder[dir+"/.claude-plugin/plugin.json"] != "" {
			return false
		}
	}
	return path.Base(name) != ".DS_Store"
}

func visiblePart(v *version, tree *source.Tree) *version {
	visible := &version{at: v.at, path: v.path, files: map[string]*fingerprint{}}
	for name, file := range v.files {
		if name == "" || !tree.Excluded(path.Join(path.Dir(v.path), name), false) {
			visible.add(name, file)
		}
	}
	return visible
}
