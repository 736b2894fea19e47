package vet

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// code is a Python or JavaScript text. In bare, comments are blank and so is the inside of each string, so that a match there is code.
// All offsets are the same in text and bare.
type code struct {
	*follower
	in         *scriptText
	text, bare string
	python     bool
	literals   []literal
	lineStarts []int
	// fixedLine is set for a program that stands in a string, and is the line of that string.
	fixedLine int
}

// literal is a string of the code. start is the offset of its first character after the quote.
type literal struct {
	start int
	value string
}

// scan blanks comments and strings, and collects the strings.
func (c *code) scan() {
	bare, text := []byte(c.text), c.text
	blank := func(from, to int) {
		for i := from; i < to; i++ {
			if bare[i] != '\n' {
				bare[i] = ' '
			}
		}
	}
	endOf := func(from int, closer string, escapes, oneLine bool) int {
		for ; from < len(text) && !strings.HasPrefix(text[from:], closer) && (!oneLine || text[from] != '\n'); from++ {
			if escapes && text[from] == '\\' {
				from++
			}
		}
		return min(from, len(text))
	}
	previous := byte('(')
	for i := 0; i < len(text); i++ {
		end, char := i, text[i]
		switch rest := text[i:]; {
		case c.python && char == '#', !c.python && strings.HasPrefix(rest, "//"):
			end = endOf(i, "\n", false, true)
			blank(i, end)
		case !c.python && strings.HasPrefix(rest, "/*"):
			end = min(endOf(i+2, "*/", false, false)+2, len(text)) - 1
			blank(i, end+1)
		case !c.python && char == '/' && (strings.IndexByte("(,=:[!&|?{;>", previous) >= 0 || strings.HasSuffix(text[:i], "return ")):
			end, previous = endOf(i+1, "/", true, true), char // This is a regular expression.
			blank(i+1, end)
		case char == '"' || char == '\'' || char == '`' && !c.python:
			quote := rest[:1]
			if c.python && strings.HasPrefix(rest, strings.Repeat(quote, 3)) {
				quote = rest[:3]
			}
			start := i + len(quote)
			end, previous = endOf(start, quote, true, len(quote) == 1 && char != '`'), char
			c.literals = append(c.literals, literal{start, text[start:end]})
			blank(start, end)
			if char == '`' || c.python && i > 0 && text[i-1] == 'f' {
				for _, at := range interpolatedVariable.FindAllStringSubmatchIndex(text[start:end], -1) {
					copy(bare[start+at[2]:], text[start+at[2]:start+at[3]])
				}
			}
			end += len(quote) - 1
		case char > ' ':
			previous = char
		}
		i = end
	}
	c.bare = string(bare)
	for i := range len(text) {
		if i == 0 || text[i-1] == '\n' {
			c.lineStarts = append(c.lineStarts, i)
		}
	}
	c.lineStarts = append(c.lineStarts, len(text), len(text)) // Every line then has an end, and a next line.
}

func (c *code) lineAt(offset int) int {
	line, _ := slices.BinarySearch(c.lineStarts, offset+1)
	return cmp.Or(c.fixedLine, line)
}

// each visits the matches that start in code, and not in a comment or a string. A match may reach into the next line. Patterns are slow,
// so only lines with one of the hints are tried.
func (c *code) each(pattern *regexp.Regexp, hints string, visit func(line, end int, groups []string)) {
	words, visited := strings.Fields(hints), 0
	for i, start := range c.lineStarts[:len(c.lineStarts)-2] {
		end := c.lineStarts[i+1]
		if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(c.bare[start:end], word) }) {
			continue
		}
		for _, at := range pattern.FindAllStringIndex(c.text[start:c.lineStarts[i+2]], maxScriptLines) {
			match := c.text[start+at[0] : start+at[1]]
			if first := start + at[1] - len(strings.TrimLeft(match, " \t\n")); first < end && c.bare[first] == c.text[first] {
				if visited++; visited > maxScriptLines {
					c.gap(c.in, c.lineAt(first), "There are more lines to read than are listed.")
					return
				}
				visit(c.lineAt(first), start+at[1], pattern.FindStringSubmatch(match))
			}
		}
	}
}

// span is a stretch of the code.
type span struct{ start, end int }

// list splits what follows an opening bracket at its commas, up to the closing bracket or, if untilLineEnd is set, the end of the line.
func (c *code) list(start int, untilLineEnd bool) (parts []span) {
	depth, i := 0, start
	for limit := min(len(c.bare), start+maxValueBytes); i < limit; i++ {
		char := c.bare[i]
		if depth == 0 && (strings.IndexByte(")]}", char) >= 0 || untilLineEnd && char == '\n') {
			break
		}
		switch char {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ',':
			if depth == 0 {
				parts, start = append(parts, span{start, i}), i+1
			}
		}
	}
	return append(parts, span{start, i})
}

func (c *code) literalsIn(s span) []literal {
	find := func(offset int) int {
		at, _ := slices.BinarySearchFunc(c.literals, offset, func(l literal, offset int) int { return l.start - offset })
		return at
	}
	return c.literals[find(s.start):find(s.end)]
}

// resolve replaces a plain variable, perhaps within str(), by the expression that was last assigned to it.
func (c *code) resolve(s span) span {
	match := plainVariable.FindStringSubmatch(c.bare[s.start:s.end])
	if match == nil {
		return s
	}
	at := strings.LastIndex(c.bare[:s.start], match[1]+" = ")
	if at < 0 || at > 0 && c.bare[at-1] > ' ' {
		return s
	}
	return c.list(at+len(match[1])+3, true)[0]
}

// word gives an argument of a spawned program as the shell would see it.
func (c *code) word(s span) string {
	s = c.resolve(s)
	bare, literals := strings.TrimSpace(c.bare[s.start:s.end]), c.literalsIn(s)
	switch {
	case bare == "sys.executable":
		return "python"
	case bare == "process.execPath":
		return "node"
	case len(literals) == 1 && onlyString.MatchString(bare):
		if bare[0] == 'f' || bare[0] == '`' {
			return interpolation.ReplaceAllString(literals[0].value, computed)
		}
		return literals[0].value
	case len(literals) > 0 && scriptLanguages[path.Ext(literals[len(literals)-1].value)] != "":
		var parts []string
		for _, l := range literals {
			parts = append(parts, l.value)
		}
		for _, folder := range c.importFolders() {
			if name := path.Join(folder, path.Join(parts...)); c.isFile(name) {
				return inTree + "/" + name
			}
		}
	}
	return computed
}

// importFolders lists the file's folder and those above it, up to the plugin's, since scripts often add one to their search path.
func (c *code) importFolders() []string {
	folders := []string{path.Dir(c.in.path)}
	for last := folders[0]; last != c.root && last != "."; {
		last = path.Dir(last)
		folders = append(folders, last)
	}
	return folders
}

var (
	interpolation        = regexp.MustCompile(`\$?\{[^}]*\}`)
	interpolatedVariable = regexp.MustCompile(`\{(process\.env\.\w+|os\.environ|os\.getenv)`)
	plainVariable        = regexp.MustCompile(`^\s*(?:str\()?(\w+)\)?\s*$`)
	onlyString           = regexp.MustCompile("^[fr]?[\"'`][\"'`\\s]*$")
	pythonSpawn          = regexp.MustCompile(`\b(?:subprocess\.(?:run|Popen|call|check_call|check_output)|os\.(?:system|popen))\(`)
	jsSpawn              = regexp.MustCompile(`(?m)(?:\b(?:execSync|execFileSync|execFile|execAsync|spawnSync|spawn)|(?:^|[\s=(])exec)\(`)
	pythonImport         = regexp.MustCompile(`(?m)^[ \t]*(?:from ([\w.]+) import \(?\s*([\w, ]*)|import ([\w., ]+))`)
	jsImport             = regexp.MustCompile(`\b(?:require\(|import\(|from|import)\s*["'](\.\.?/[^"'\n]+)["']`)
	computedCode         = regexp.MustCompile(`\b(?:importlib\.import_module|spec_from_file_location|runpy\.run_path|new Function)\(|` +
		`\srequire\(\w|\seval\(`)
	environmentRead = regexp.MustCompile(`\b(?:os\.environ(?:\.get\(|\[)|os\.getenv\(|process\.env[.\[]|Deno\.env\.get\()` +
		`\s*["']?(\w+)["'\]]*( =[^=])?`)
	pathChange = regexp.MustCompile(`\b(?:os\.environ\[["']PATH["']\]|process\.env\.PATH)\s*\+?=[^=]`)
	homePath   = regexp.MustCompile(`\b(?:expanduser\(\s*["'](~[^"'\n]*)|Path\(["'](~[^"'\n]*)|` +
		`Path\.home\(\)|homedir\(\)|process\.env\.HOME\b)`)
	absoluteWrite = regexp.MustCompile(`\b(?:open\(\s*f?["'](/[^"'{\n]+)[^"'\n]*["'],\s*["'][wa]|` +
		`(?:write|append)File(?:Sync)?\(\s*["'](/[^"'\n]+))`)
	networkCall = regexp.MustCompile(`\b(?:urlopen|(?:requests|httpx)\.(?:get|post|put|patch|delete|request|Client|AsyncClient|Session)|` +
		`HTTPS?Connection|socket\.create_connection|aiohttp\.ClientSession|https?\.(?:request|get)|axios(?:\.\w+)?|new WebSocket)\(|` +
		`(?:await|=|return) fetch\(`)
)

// readCode picks the lines of a Python or JavaScript text, and follows what it imports and spawns.
func (f *follower) readCode(in *scriptText, text string, python bool, fixedLine int) {
	c := &code{follower: f, in: in, text: text, python: python, fixedLine: fixedLine}
	c.scan()
	c.each(environmentRead, "env", func(line, _ int, groups []string) {
		if isCredentialName(groups[1]) && groups[2] == "" {
			c.claim(in, line, Credentials, "reads a variable", groups[1])
		} else if groups[1] == "CLAUDE_ENV_FILE" {
			c.claim(in, line, Outside, "looks up the file that sets the environment of the session's later commands")
		}
	})
	c.each(pathChange, "env", func(line, _ int, _ []string) {
		c.claim(in, line, ChangesPath, "sets the PATH")
	})
	c.each(homePath, "expanduser Path home HOME", func(line, _ int, groups []string) {
		c.claim(in, line, Outside, "builds a path in the home folder", groups[1:]...)
	})
	c.each(absoluteWrite, "open File", func(line, _ int, groups []string) {
		f.newShell(in, nil).write(line, groups[1]+groups[2])
	})
	c.each(computedCode, "import spec_ runpy Function require eval", func(line, _ int, _ []string) {
		c.gap(in, line, "It loads code that is chosen at run time.")
	})
	callsOut := false
	c.each(networkCall, "urlopen request http HTTP socket axios WebSocket fetch", func(line, end int, _ []string) {
		callsOut = true
		c.claim(in, line, Reaches, "makes a network request", hostsIn([]string{c.word(c.list(end, false)[0])})...)
	})
	for _, l := range c.literals {
		if len(l.value) > maxQuoted || !strings.Contains(l.value, ".") {
			continue
		}
		if hosts := hostsIn([]string{l.value}); callsOut && hosts != nil && !strings.Contains(l.value, " ") {
			c.claim(in, c.lineAt(l.start), Reaches, "names a host, in a file that makes requests", hosts...)
		} else if match := credentialFile.FindStringSubmatch(l.value); match != nil && !strings.HasPrefix(match[1], ".env") {
			c.claim(in, c.lineAt(l.start), Credentials, "names a file that usually holds credentials", match[1])
		}
	}
	if python {
		c.each(pythonSpawn, "subprocess os.system os.popen", c.spawn)
		c.each(pythonImport, "import", c.importPython)
		return
	}
	if strings.Contains(text, "child_process") {
		c.each(jsSpawn, "exec spawn", c.spawn)
	}
	c.each(jsImport, "require import from", func(line, _ int, groups []string) {
		name := path.Join(path.Dir(in.path), groups[1])
		if path.Ext(name) != ".json" && !c.startFirst(in, line, name, "", ".js", ".mjs", ".cjs", ".ts", "/index.js", "/index.ts") &&
			!c.startFirst(in, line, strings.TrimSuffix(name, ".js"), ".ts") {
			c.gap(in, line, "It imports a file that was not found.")
		}
	})
}

// startFirst follows the first file that exists with one of the endings, and reports whether there is one.
func (f *follower) startFirst(in *scriptText, line int, name string, endings ...string) bool {
	at := slices.IndexFunc(endings, func(ending string) bool { return f.isFile(name + ending) })
	if at >= 0 {
		f.start(in, line, name+endings[at], "", nil, nil)
	}
	return at >= 0
}

func (c *code) importPython(line, _ int, groups []string) {
	modules := []string{groups[1]}
	for name := range strings.SplitSeq(groups[2]+groups[3], ",") {
		if name, _, _ = strings.Cut(strings.TrimSpace(name), " "); name != "" {
			modules = append(modules, groups[1]+"/"+name)
		}
	}
	folders := c.importFolders()
	if dots := len(groups[1]) - len(strings.TrimLeft(groups[1], ".")); dots > 0 {
		folders = []string{path.Join(folders[0], strings.Repeat("../", dots-1))}
	}
	for _, module := range modules {
		for _, folder := range folders {
			if module == "" || c.startFirst(c.in, line, path.Join(folder, strings.ReplaceAll(module, ".", "/")), ".py", "/__init__.py") {
				break
			}
		}
	}
}

// spawn reads a call that starts a program, given as a list of words, as a program and such a list, or as a shell command.
func (c *code) spawn(line, end int, _ []string) {
	arguments := c.list(end, false)
	var words []string
	isList := false
	for i, argument := range arguments[:min(len(arguments), 2)] {
		argument = c.resolve(argument)
		if bare := strings.TrimLeft(c.bare[argument.start:argument.end], " \t\n"); strings.HasPrefix(bare, "[") {
			for _, element := range c.list(argument.end-len(bare)+1, false) {
				words = append(words, c.word(element))
			}
			isList = true
			break
		} else if i == 0 {
			words = []string{c.word(argument)}
		}
	}
	sh := c.newShell(c.in, nil)
	if isList || !isNotInTree(words[0]) {
		sh.call(line, words)
	} else {
		sh.runInline(line, "shell", words[0])
	}
}
