package install

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/model"
)

// The limits of a zip, before compression.
const (
	MaxBytes = 32 << 20
	MaxFiles = 2000
)

// Download describes an item's zip.
type Download struct {
	// Name is the zip's file name.
	Name string `json:"name"`
	// Holds is the folder or file that unpacking the zip creates.
	Holds string `json:"holds"`
	// Project and Personal are the folders in which to unpack the zip, to install the item for one project or for the user.
	Project  string `json:"project"`
	Personal string `json:"personal"`
	// Files and Bytes count the item's files, before compression.
	Files   int        `json:"files"`
	Bytes   int        `json:"bytes"`
	Omitted []Omission `json:"omitted,omitempty"`
	// Withheld counts the files that are personal, excluded or ignored by git. They are left out, and their names are not shown.
	Withheld int `json:"withheld,omitempty"`
}

// Omission is a file or folder that was left out of an item's zip.
type Omission struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// addDownload describes an item's zip in the guide. It returns the files to pack, with their paths in the zip.
func (g *Guide) addDownload(packer *Packer, item *model.Item) (shipped []PackedFile) {
	if item.Kind != model.Skill && item.ForOthers() || !strings.EqualFold(path.Ext(item.Path), ".md") {
		if !item.ForOthers() {
			g.addNote("There is no zip, since it is not a Markdown file of its own.")
		}
		return nil
	}
	packed, err := packer.pack(item)
	if err != nil {
		g.addNote("There is no zip: %v.", err)
		return nil
	}
	name, folder := installPath(item), ".claude/"+string(item.Kind)+"s/"
	d := &Download{Name: path.Base(name) + ".zip", Holds: name + ".md", Project: folder, Personal: "~/" + folder}
	d.Withheld = packed.Withheld
	own := d.Holds
	if item.Kind == model.Skill {
		d.Holds, own = name+"/", name+"/SKILL.md"
	}
	for _, file := range packed.Files {
		isOwn := file.Path == ""
		file.Path = d.Holds + file.Path
		if isOwn {
			file.Path = own
		} else if file.Path == own || strings.ContainsFunc(file.Path, isUnsafePathCharacter) {
			file.Omitted = cmp.Or(file.Omitted, "its name is not safe to unpack")
		}
		if file.Omitted != "" {
			d.Omitted = append(d.Omitted, Omission{file.Path, file.Omitted})
			continue
		}
		d.Files, d.Bytes, shipped = d.Files+1, d.Bytes+len(file.Data), append(shipped, file)
	}
	if slices.ContainsFunc(shipped, func(f PackedFile) bool { return bytes.Contains(f.Data, []byte("${CLAUDE_PLUGIN_ROOT}")) }) {
		g.addNote("Its files use ${CLAUDE_PLUGIN_ROOT}, which is set only in a plugin. Change those paths in your copy.")
	}
	g.Download = d
	return shipped
}

// isUnsafePathCharacter reports whether a character could lead out of the folder on Windows, or is a control character.
func isUnsafePathCharacter(r rune) bool { return r == '\\' || r == ':' || unicode.IsControl(r) }

// installPath returns the path, without an extension, at which a copy must be saved to keep the item's name.
func installPath(item *model.Item) string {
	file := item.Placements[0].Path
	name := strings.TrimPrefix(item.Name, item.Plugin+":")
	parts := []string{strings.TrimSuffix(path.Base(file), path.Ext(file))}
	switch {
	case item.Kind == model.Command: // its folders are part of its name
		parts = strings.Split(name, ":")
	case item.Kind == model.Skill && strings.EqualFold(parts[0], "SKILL"):
		parts[0] = path.Base(path.Dir(file))
		if parts[0] == "." {
			parts[0] = name
		}
	}
	for i, part := range parts {
		words := strings.FieldsFunc(part, func(r rune) bool {
			return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !strings.ContainsRune("_.-", r)
		})
		parts[i] = cmp.Or(strings.Trim(strings.Join(words, "-"), ".-"), string(item.Kind))
	}
	return path.Join(parts...)
}
