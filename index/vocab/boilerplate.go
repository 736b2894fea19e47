package vocab

import (
	"path"
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

var boilerplate = regexp.MustCompile(`(?i)^(readme|changelog|contributing|license)([._-][a-z]{2}([_-][a-z]{2,4})?)?$|^_*template$`)

// IsBoilerplate reports whether an item is a README or the like, which Claude Code loads only because of the folder that it is in.
func IsBoilerplate(it *model.Item) bool {
	name, file := BareName(it.Name), strings.TrimSuffix(path.Base(it.Path), ".md")
	return boilerplate.MatchString(name) || boilerplate.MatchString(file)
}
