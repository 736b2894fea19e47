package vocab

import (
	"path"
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

var paperwork = regexp.MustCompile(`(?i)^(readme|changelog|contributing|license)([._-][a-z]{2}([_-][a-z]{2,4})?)?$|^_*template$`)

// IsPaperwork reports whether an item is a README or the like, which Claude Code loads only for where it lies.
func IsPaperwork(it *model.Item) bool {
	name, file := BareName(it.Name), strings.TrimSuffix(path.Base(it.Path), ".md")
	return paperwork.MatchString(name) || paperwork.MatchString(file)
}
