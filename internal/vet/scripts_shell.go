package vet

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
)

// shell reads a shell script from top to bottom, and keeps the values that are known without running it.
type shell struct {
	*follower
	in        *scriptText
	variables map[string]string
	// args are the script's arguments, self is $0, and folder is the working folder.
	args         []string
	self, folder string
	// fixedLine is set for a command that stands in a string, and is the line of that string.
	fixedLine int
}

func (f *follower) newShell(in *scriptText, args []string) *shell {
	sh := &shell{follower: f, in: in, args: args, self: computed, folder: computed, variables: map[string]string{"HOME": "~"}}
	if f.root == "" {
		sh.folder, sh.variables[parse.ProjectDir] = f.project, f.project
	} else {
		sh.variables[parse.PluginRoot] = inTree + "/" + f.root
	}
	if in.onlyLine == 0 {
		sh.self = inTree + "/" + in.path
	}
	return sh
}

func (sh *shell) lineOf(node syntax.Node) int { return cmp.Or(sh.fixedLine, int(node.Pos().Line())) }

// runInline reads a program that a line holds as a string.
func (sh *shell) runInline(line int, language, text string) {
	if sh.depth++; sh.depth > maxInlineDepth || language == "other" {
		sh.gap(sh.in, line, "It runs a program given as text, which was not read.")
	} else if language == "shell" {
		inner := *sh
		inner.fixedLine = line
		inner.run(text)
	} else {
		sh.readCode(sh.in, text, language == "python", line)
	}
	sh.depth--
}

func (sh *shell) run(text string) {
	// The parser recurses, so a text that could nest very deeply is refused.
	if strings.Count(text, "(")+strings.Count(text, "{") > 20_000 {
		sh.gap(sh.in, max(sh.fixedLine, 1), "Its shell code is too long to be read.")
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		sh.gap(sh.in, max(sh.fixedLine, 1), "Its shell code could not be parsed.")
		return
	}
	syntax.Walk(file, sh.visit)
}

func (sh *shell) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.FuncDecl:
		inner := *sh
		inner.args = []string{computed}
		syntax.Walk(node.Body, inner.visit)
		return false
	case *syntax.CmdSubst:
		sh.visitSubshell(node.Stmts)
		return false
	case *syntax.Subshell:
		sh.visitSubshell(node.Stmts)
		return false
	case *syntax.WordIter:
		sh.variables[node.Name.Value] = computed
	case *syntax.Assign:
		if node.Name != nil && node.Value != nil {
			if sh.variables[node.Name.Value] = sh.value(node.Value); node.Name.Value == "PATH" {
				sh.setPath(sh.lineOf(node), "sets the PATH", sh.variables["PATH"])
			}
		}
	case *syntax.ParamExp:
		if node.Param != nil && isCredentialName(node.Param.Value) && sh.variables[node.Param.Value] == "" {
			sh.claim(sh.in, sh.lineOf(node), Credentials, "reads a variable", node.Param.Value)
		}
	case *syntax.Stmt:
		sh.visitStatement(node)
	}
	return true
}

func (sh *shell) visitSubshell(statements []*syntax.Stmt) {
	inner := *sh
	for _, statement := range statements {
		syntax.Walk(statement, inner.visit)
	}
}

func (sh *shell) visitStatement(statement *syntax.Stmt) {
	var words []string
	line := sh.lineOf(statement)
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		words = sh.words(command)
		sh.call(line, words)
	case *syntax.DeclClause:
		sh.visitDeclaration(command)
	case *syntax.BinaryCmd:
		if last, ok := command.Y.Cmd.(*syntax.CallExpr); ok && command.Op == syntax.Pipe {
			if to := unwrap(sh.words(last)); len(to) > 0 && scriptLanguages[programName(to[0])] != "" && (len(to) == 1 || to[1] == "-s") {
				sh.gap(sh.in, sh.lineOf(last), "It runs the output of another command as a program.")
			}
		}
	}
	for _, redirect := range statement.Redirs {
		target := sh.value(redirect.Word)
		switch redirect.Op {
		case syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll:
			sh.write(sh.lineOf(redirect), target)
			if target == envFile {
				if text := sh.printedText(statement); pathAssignment.MatchString(text) {
					sh.setPath(line, "sets the PATH of the session's later commands", text)
				} else {
					sh.claim(sh.in, sh.lineOf(redirect), Outside, "sets the environment of the session's later commands")
				}
			}
		case syntax.RdrIn:
			sh.credentialFiles(line, target)
		case syntax.Hdoc, syntax.DashHdoc:
			if len(words) == 1 || len(words) > 1 && words[1] == "-" {
				if language := scriptLanguages[programName(words[0])]; language != "" {
					sh.runInline(line, language, sh.value(redirect.Hdoc))
				}
			}
		}
	}
}

// visitDeclaration marks the names of "local token" as the script's own, so that they are not taken for the environment's.
func (sh *shell) visitDeclaration(declaration *syntax.DeclClause) {
	for _, assign := range declaration.Args {
		if assign.Name != nil && assign.Naked && declaration.Variant.Value == "local" {
			sh.variables[assign.Name.Value] = computed
		}
	}
}

var (
	pathAssignment = regexp.MustCompile(`\bPATH=`)
	folderInTree   = regexp.MustCompile(inTree + `([^:"'\s]+)`)
)

// printedText joins the values of a statement's words and here-documents.
func (sh *shell) printedText(statement *syntax.Stmt) string {
	var words []string
	syntax.Walk(statement, func(node syntax.Node) bool {
		word, isWord := node.(*syntax.Word)
		if isWord {
			words = append(words, sh.value(word))
		}
		return !isWord
	})
	return strings.Join(words, " ")
}

// setPath records a change to the PATH, and follows the programs of the source that it makes available.
func (sh *shell) setPath(line int, what, value string) {
	var programs []string
	for _, match := range folderInTree.FindAllStringSubmatch(value, maxInlineDepth) {
		folder, isDir, err := sh.tree.Resolve(match[1])
		if err != nil || !isDir {
			continue
		}
		for _, entry := range sh.tree.List(folder) {
			if name := path.Join(folder, entry.Name); sh.isFile(name) && !sh.tree.LacksExecuteBit(name) {
				programs = append(programs, entry.Name)
				sh.start(sh.in, line, name, "", nil, nil)
			}
		}
	}
	if len(programs) > 0 {
		what += ", adding its own " + model.Shorten(strings.Join(programs, ", "), maxQuoted)
	}
	sh.claim(sh.in, line, ChangesPath, what)
}

// isCredentialName reports whether an environment variable's name is that of a secret.
func isCredentialName(name string) bool {
	return name == strings.ToUpper(name) && name != "PWD" && name != "OLDPWD" && redact.SecretName(name)
}

func (sh *shell) words(call *syntax.CallExpr) (words []string) {
	for _, word := range call.Args {
		if value := sh.value(word); value == allArguments {
			words = append(words, sh.args...)
		} else {
			words = append(words, value)
		}
	}
	return words
}

// These are the values of $@ and of the file through which a hook sets the session's environment.
const (
	allArguments = computed + "@"
	envFile      = computed + "CLAUDE_ENV_FILE"
)

func (sh *shell) variable(name string) string {
	if n, err := strconv.Atoi(name); err == nil && n > 0 && n <= len(sh.args) {
		return sh.args[n-1]
	}
	switch name {
	case "0":
		return sh.self
	case "BASH_SOURCE":
		return inTree + "/" + sh.in.path
	case "@":
		return allArguments
	case "CLAUDE_ENV_FILE":
		return envFile
	}
	return cmp.Or(sh.variables[name], computed)
}

func (sh *shell) value(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	var text strings.Builder
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(strings.NewReplacer(`\ `, " ", `\"`, `"`).Replace(part.Value))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(sh.value(&syntax.Word{Parts: part.Parts}))
		case *syntax.ParamExp:
			text.WriteString(sh.expand(part))
		case *syntax.CmdSubst:
			text.WriteString(sh.output(part))
		default:
			text.WriteString(computed)
		}
	}
	return text.String()
}

func (sh *shell) expand(p *syntax.ParamExp) string {
	if p.Param == nil || p.Length || p.Excl || p.Slice != nil || p.Repl != nil {
		return computed
	}
	value := sh.variable(p.Param.Value)
	switch {
	case len(value) > maxValueBytes:
		return computed
	case p.Exp == nil, p.Exp.Op == syntax.ErrorUnsetOrNull:
		return value
	case p.Exp.Op == syntax.DefaultUnsetOrNull, p.Exp.Op == syntax.DefaultUnset, p.Exp.Op == syntax.AssignUnsetOrNull:
		if value == computed {
			return cmp.Or(sh.value(p.Exp.Word), computed)
		}
		return value
	case p.Exp.Op == syntax.RemSmallSuffix && sh.value(p.Exp.Word) == "/*":
		return parentFolder(value)
	}
	return computed
}

func parentFolder(value string) string {
	if at := strings.LastIndex(value, "/"); at > 0 && !strings.Contains(value[at:], computed) {
		if base := value[at+1:]; base == "." || base == ".." {
			return value + "/.."
		}
		return value[:at]
	}
	return computed
}

// output gives what a command substitution prints, for the usual ways in which a script finds its own folder.
func (sh *shell) output(substitution *syntax.CmdSubst) string {
	folder, result := sh.folder, computed
	syntax.Walk(substitution, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok {
			return true
		}
		words := sh.words(call)
		if result = computed; len(words) == 0 {
			return false
		}
		switch last := words[len(words)-1]; words[0] {
		case "cd":
			folder = last
		case "pwd":
			result = folder
		case "dirname":
			result = parentFolder(last)
		case "realpath", "readlink":
			result = last
		case "git":
			if slices.Contains(words, "--show-toplevel") {
				result = sh.variable(parse.ProjectDir)
			}
		}
		return false
	})
	return result
}

// startFile follows a word that names a file to run.
func (sh *shell) startFile(line int, word, language string, args []string, caller *shell) {
	isRelative := isNotInTree(word) && strings.IndexAny(word, "/~"+computed) != 0
	if isRelative && !isNotInTree(sh.folder) {
		word = sh.folder + "/" + word
	}
	switch {
	case strings.Contains(word, computed), strings.Contains(word, redact.Mask):
		sh.gap(sh.in, line, "It runs a file or program whose name is computed.")
	case isNotInTree(word):
		sh.gap(sh.in, line, "It runs a file that is not part of this source.")
	default:
		sh.start(sh.in, line, path.Clean("./"+word[len(inTree):]), language, args, caller)
	}
}
