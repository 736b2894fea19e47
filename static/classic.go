package static

import "regexp"

var exportWord = regexp.MustCompile(`(?m)^export `)

// ClassicScript joins the scripts for the copy buttons, the diagrams and the search key into one script that is not a module. The static
// catalogue needs it, because a browser refuses to load modules from a file: URL. These three scripts must not import anything.
func (b Bundle) ClassicScript() []byte {
	script := []byte("\"use strict\";\n")
	for _, part := range [][2]string{{"js/copy.js", "watchCopyButtons"}, {"js/diagram.js", "enhanceDiagrams"}, {"js/slash.js", "watchSlash"}} {
		script = append(script, "{\n"+string(exportWord.ReplaceAll(b.Files[part[0]], nil))+part[1]+"();\n}\n"...)
	}
	return script
}
