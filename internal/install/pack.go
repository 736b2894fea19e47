package install

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/source"
)

// Package holds the files of an item that may be shared with others.
type Package struct {
	Files []PackedFile
	// Withheld counts the files and folders that are personal, excluded or ignored by git.
	Withheld int
}

// PackedFile is one file of a Package.
type PackedFile struct {
	// Path is relative to the skill's folder. It is "" for the item's own file.
	Path       string
	Data       []byte
	Executable bool
	// Omitted gives the reason why the file is left out of the zip. If Omitted is set, Data is empty.
	Omitted string
}

// keyStores are the extensions of files that hold keys in a form that masking cannot detect.
var keyStores = []string{".p12", ".pfx", ".jks", ".keystore", ".kdbx", ".key", ".ppk"}

type fileCollector struct {
	s    *index.Snapshot
	item *model.Item
	tree *source.Tree
	// entries and bytes are how many more files and bytes may be added before the zip's limits are reached.
	entries, bytes int
	Package
}

// Packer makes the guides and zips of many items, and lists each folder only once for all of them. It is safe for concurrent use.
type Packer struct {
	s *index.Snapshot
	// trees holds the repositories that were opened, by name. The mutex mu guards it.
	trees map[string]*source.Tree
	mu    sync.Mutex
}

// NewPacker returns a Packer for the items of a snapshot. The caller must close it.
func NewPacker(s *index.Snapshot) *Packer { return &Packer{s: s, trees: map[string]*source.Tree{}} }

// Close releases the repositories that were opened.
func (k *Packer) Close() {
	for _, tree := range k.trees {
		tree.Close()
	}
}

func (k *Packer) open(repo string) (*source.Tree, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.trees[repo] == nil {
		tree, err := k.s.Repo(repo).OpenFor(model.ForTeam)
		if err != nil {
			return nil, err
		}
		k.trees[repo] = tree
	}
	return k.trees[repo], nil
}

// pack reads the files of an item that may be shared with a team. The files are sorted by path, so the item's own file comes first.
func (k *Packer) pack(item *model.Item) (none Package, err error) {
	tree, err := k.open(item.Repo)
	if err != nil {
		return none, question.Invalid("its repository cannot be shared: %s", strings.TrimSuffix(source.Cause(err).Error(), "."))
	}
	p := &fileCollector{s: k.s, item: item, tree: tree, entries: MaxFiles - 1, bytes: MaxBytes}
	p.addFileOrFolder("", item.Path, nil)
	if len(p.Files) == 0 {
		return none, question.Invalid("its file is personal, or git ignores it")
	}
	if why := p.Files[0].Omitted; why != "" {
		return none, question.Invalid("%s", why)
	}
	if item.Kind == model.Skill && strings.EqualFold(path.Base(item.Path), "SKILL.md") {
		p.addFolder(".", []string{path.Dir(item.Path)})
	}
	switch {
	case tree.Err() != nil:
		return none, question.Invalid("%v", tree.Err())
	case p.entries < 0:
		return none, question.Invalid("its folder is past the limit of %d files and folders", MaxFiles)
	case p.bytes < 0:
		return none, question.Invalid("its folder is past the limit of %d MiB", MaxBytes>>20)
	}
	slices.SortFunc(p.Files, func(a, b PackedFile) int { return strings.Compare(a.Path, b.Path) })
	return p.Package, nil
}

// addFolder adds the contents of the last folder in trail to the package, under the path given by the parameter "as". trail lists the real
// folders entered so far, so that a loop of symbolic links is detected.
func (p *fileCollector) addFolder(as string, trail []string) {
	dir := trail[len(trail)-1]
	for _, entry := range p.tree.List(dir) {
		name := source.Join(dir, entry.Name)
		if p.entries < 0 || p.bytes < 0 {
			return
		}
		switch {
		case name == p.item.Path || p.tree.Unpublished(name, entry.Type.IsDir()):
		case p.tree.Withheld(name, entry.Type.IsDir()):
			p.Withheld++
		default:
			p.entries--
			p.addFileOrFolder(source.Join(as, entry.Name), name, trail)
		}
	}
}

// addFileOrFolder adds a file or folder to the package, under the path given by the parameter "as". A personal, excluded or git-ignored
// file is only counted, since even the file's name is private.
func (p *fileCollector) addFileOrFolder(as, name string, trail []string) {
	real, isDir, err := p.tree.Resolve(name)
	if err == nil && p.tree.Withheld(real, isDir) {
		p.Withheld++
		return
	}
	if errors.Is(err, source.ErrPrivate) {
		err = errors.New("such a file is never read, since it may hold secrets")
	}
	file := PackedFile{Path: as}
	if err == nil {
		err = cmp.Or(reasonToOmit(name, isDir), reasonToOmit(real, isDir))
	}
	switch {
	case err != nil:
	case !isDir:
		err = p.readFileWithoutSecrets(&file, real)
	case slices.ContainsFunc(trail, func(dir string) bool { return source.Below(dir, real) }):
		err = source.ErrLoop
	case p.tree.HoldsAny(real, []string{"SKILL.md", ".claude-plugin"}):
		err = errors.New("it is a skill or plugin of its own")
	case p.tree.Unfetched(real):
		err = errors.New("it is a submodule that was not fetched")
	default:
		p.addFolder(as, append(slices.Clip(trail), real))
		return
	}
	if err != nil {
		file = PackedFile{Path: as, Omitted: source.Cause(err).Error()}
	}
	p.bytes, p.Files = p.bytes-len(file.Data), append(p.Files, file)
}

// reasonToOmit says why a file or folder does not belong in a zip, or returns nil.
func reasonToOmit(name string, isDir bool) error {
	switch base := path.Base(name); {
	case base == ".claude" || base == ".claude-plugin":
		return errors.New("it sets up the repository, not the skill")
	case base == ".DS_Store" || source.Vendored(base):
		return errors.New("it is installed or generated")
	case !isDir && slices.Contains(keyStores, strings.ToLower(path.Ext(base))):
		return errors.New("it may hold keys")
	}
	return nil
}

// readFileWithoutSecrets loads a file's exact bytes. It fails if the dashboard would mask a secret in the file, since a zip is not masked.
func (p *fileCollector) readFileWithoutSecrets(file *PackedFile, real string) (err error) {
	if file.Data, err = p.tree.Read(real); err != nil {
		return err
	}
	file.Executable = p.tree.Executable(real)
	text, _ := source.Text(file.Data)
	text, _ = source.WithoutStrayNULs(real, text)
	if strings.ContainsRune(text, 0) {
		if len(redact.Find(text, redact.Prose)) > 0 {
			return errors.New("it is binary, and seems to hold a secret")
		}
		return nil
	}
	switch shown := p.textWithSecretsMasked(real, text); {
	case shown == text:
		return nil
	case strings.Count(shown, redact.Mask) > strings.Count(text, redact.Mask):
		return errors.New("it may hold a secret")
	}
	return errors.New("it could not be checked for secrets")
}

// textWithSecretsMasked returns a file's text with secrets masked, as the dashboard shows the file. For the item's own file it returns
// Item.Source, in which values are also masked because of their key names.
func (p *fileCollector) textWithSecretsMasked(real, text string) string {
	if item := p.s.ItemAt(p.item.Repo, real); item != nil {
		return item.Source
	}
	if path.Ext(real) == ".md" {
		return parse.Prose(real, text).Text
	}
	return parse.MaskFile(real, text)
}
