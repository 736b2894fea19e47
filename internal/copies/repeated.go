package copies

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// RepeatedFiles is one page of the supporting files that several skills hold.
type RepeatedFiles struct {
	question.Paging
	Files []RepeatedFile `json:"files"`
}

// RepeatedFile is a supporting file that several different skills hold with the same content.
type RepeatedFile struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
	// Count is the number of skills that hold the file, and Holders lists the first few.
	Count   int      `json:"count"`
	Holders []Holder `json:"holders"`
}

// Holder is a skill with the path of its copy of a file.
type Holder struct {
	model.Ref
	File string `json:"file"`
}

// ListRepeatedFiles lists the supporting files that lie in several skills, the
// most wasteful first. Copies of one skill count as one.
func ListRepeatedFiles(s *index.Snapshot, page question.Page) RepeatedFiles {
	type content struct {
		text   string
		digest uint64
	}
	var files []*RepeatedFile
	byContent := map[content]*RepeatedFile{}
	type holding struct {
		file  *RepeatedFile
		skill string
	}
	counted := map[holding]bool{}
	for _, item := range s.Items {
		skill := s.FamilyOrSelf(item.ID)
		for _, file := range item.Files {
			key := content{file.Text, file.Digest}
			if file.Size < minRepeatedSize || key == (content{}) || strings.HasPrefix(strings.ToUpper(path.Base(file.Path)), "LICEN") {
				continue
			}
			repeated := byContent[key]
			if repeated == nil {
				repeated = &RepeatedFile{Name: path.Base(file.Path), Size: file.Size}
				byContent[key], files = repeated, append(files, repeated)
			}
			if held := (holding{repeated, skill}); !counted[held] {
				counted[held] = true
				repeated.Count++
				repeated.Holders = append(repeated.Holders, Holder{Ref: item.Ref(), File: file.Path})
			}
		}
	}
	files = slices.DeleteFunc(files, func(file *RepeatedFile) bool { return file.Count < 2 })
	slices.SortStableFunc(files, func(a, b *RepeatedFile) int {
		return cmp.Compare(b.Size*int64(b.Count-1), a.Size*int64(a.Count-1))
	})
	list := RepeatedFiles{Files: []RepeatedFile{}}
	files, list.Paging = question.Cut(files, page)
	for _, file := range files {
		file.Holders = file.Holders[:min(len(file.Holders), holdersShown)]
		list.Files = append(list.Files, *file)
	}
	return list
}
