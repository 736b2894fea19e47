package redact

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// longestCommand keeps the shell parser, which has no limit on nesting, within its stack.
const longestCommand = 16 << 10

// ParseShell returns nil for a command that cannot be parsed.
func ParseShell(line string) *syntax.File {
	if len(line) > longestCommand {
		return nil
	}
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	return file
}

// InCommand finds the parts of a command line to hide: every value that is not known to be harmless. Programs, subcommands
// and the names of flags stay visible. printsSecret is set for a helper that prints a credential.
func InCommand(text string, printsSecret bool) []Secret {
	return byPosition(text, func(m *masker, w word) {
		m.printsSecret = printsSecret
		m.shell(w, true)
	})
}

// InArguments is InCommand for a program and a list of arguments that no shell splits. It returns the secrets of each
// argument.
func InArguments(arguments []string) [][]Secret {
	found, index, start := make([][]Secret, len(arguments)), 0, 0
	for _, secret := range byPosition(strings.Join(arguments, " "), func(m *masker, w word) {
		var words []word
		for _, argument := range arguments {
			words, w = append(words, w.slice(0, len(argument))), w.from(min(len(w.text), len(argument)+1))
		}
		m.inPackage = true
		m.call(words, false)
	}) {
		for secret.Start > start+len(arguments[index]) {
			index, start = index+1, start+len(arguments[index])+1
		}
		found[index] = append(found[index], Secret{Start: secret.Start - start, End: secret.End - start})
	}
	return found
}

var (
	ruleStart = regexp.MustCompile(`(\w+)\(`)
	nextRule  = regexp.MustCompile(`[\s,"']\w+\(`)
)

// InRules is InCommand for permission rules, such as Bash(npm run test:*).
func InRules(text string) []Secret {
	return byPosition(text, func(m *masker, w word) {
		for at := ruleStart.FindStringSubmatchIndex(w.text); at != nil; at = ruleStart.FindStringSubmatchIndex(w.text) {
			end := at[1]
			for open := 1; end < len(w.text); end++ {
				open += strings.Count(w.text[end:end+1], "(") - strings.Count(w.text[end:end+1], ")")
				if open == 0 {
					break
				}
			}
			// A password may hold a bracket, so the rule goes on to the last one before the next rule.
			rest := w.text[end:]
			if next := nextRule.FindStringIndex(rest); next != nil {
				rest = rest[:next[0]]
			}
			end += max(0, strings.LastIndexByte(rest, ')'))
			inside := w.slice(at[1], end)
			if tool := w.text[at[2]:at[3]]; tool == "Bash" || tool == "PowerShell" {
				m.shell(inside.slice(0, len(strings.TrimSuffix(inside.text, ":*"))), false)
			} else if tool == "WebFetch" {
				m.address(inside.from(len(inside.text)-len(strings.TrimPrefix(inside.text, "domain:"))), false)
			} else if strings.Contains(inside.text, "://") || strings.HasPrefix(tool, "mcp__") {
				m.value("", inside)
			}
			w = w.from(end)
		}
	})
}

var roughWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+|\n`)

// shell masks a command line. read is true if its output goes to a person, and not to another program or a file.
func (m *masker) shell(line word, read bool) {
	m.nested(line, func() {
		if file := ParseShell(line.text); file != nil {
			m.walk(line, file, read && !m.printsSecret)
			return
		}
		var words []word
		for _, at := range roughWord.FindAllStringIndex(line.text, -1) {
			if w := line.slice(at[0], at[1]); slices.Contains([]string{"|", "||", "&&", ";", "&", "\n"}, w.text) {
				m.call(words, false)
				words = nil
			} else {
				words = append(words, w.trim(`"'`))
			}
		}
		m.call(words, false)
	})
}

func (m *masker) walk(line word, root syntax.Node, read bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Comment:
			m.hide(within(line, node).from(1))
		case *syntax.Stmt:
			if read && slices.ContainsFunc(node.Redirs, func(r *syntax.Redirect) bool { return r.Op != syntax.DplOut && r.N == nil }) {
				m.walk(line, node, false)
				return false
			}
		case *syntax.BinaryCmd:
			if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
				m.walk(line, node.X, false)
				m.walk(line, node.Y, read)
				return false
			}
		case *syntax.CallExpr:
			for _, assign := range node.Assigns {
				m.walk(line, assign, false)
			}
			var words []word
			for _, argument := range node.Args {
				words = append(words, m.unquoted(line, argument))
			}
			m.call(words, read)
			return false
		case *syntax.Assign:
			if node.Name != nil && node.Value != nil {
				m.value(node.Name.Value, m.unquoted(line, node.Value))
				return false
			}
		case *syntax.Redirect:
			if node.Hdoc != nil {
				m.input(m.unquoted(line, node.Hdoc))
				return false
			} else if node.Op == syntax.WordHdoc {
				m.input(m.unquoted(line, node.Word))
				return false
			}
		case *syntax.ArithmCmd:
			return false
		case *syntax.Word:
			m.value("", m.unquoted(line, node))
			return false
		}
		return true
	})
}

// input masks what is fed to a program, as a password often is.
func (m *masker) input(w word) {
	w = w.trim(" \t\n")
	if strings.HasPrefix(w.text, "{") || strings.Contains(w.text, "%s") {
		m.value("", w)
	} else {
		m.value("password", w)
	}
}

func within(line word, node syntax.Node) word {
	end := min(int(node.End().Offset()), len(line.text))
	return line.slice(min(int(node.Pos().Offset()), end), end)
}

// unquoted returns a word as its program gets it, and masks the commands and fallbacks inside it.
func (m *masker) unquoted(line word, from *syntax.Word) word {
	var out wordBuilder
	var add func(parts []syntax.WordPart)
	add = func(parts []syntax.WordPart) {
		for _, part := range parts {
			written := within(line, part)
			switch part := part.(type) {
			case *syntax.Lit:
				for i := 0; i < len(written.text); i++ {
					if written.text[i] == '\\' && i+1 < len(written.text) && strings.IndexByte("\"$`\\ ", written.text[i+1]) >= 0 {
						i++
					}
					out.add(written.slice(i, i+1))
				}
			case *syntax.SglQuoted:
				_, inside, _ := written.cut("'")
				out.add(inside.slice(0, max(0, len(inside.text)-1)))
			case *syntax.DblQuoted:
				add(part.Parts)
			case *syntax.ParamExp:
				if part.Short && !IsSpelled(written.text[1:]) && len(written.text) > 2 && written.text != strings.ToUpper(written.text) {
					out.add(written) // more likely a password with a dollar sign than a variable
					continue
				}
				if part.Exp != nil && part.Exp.Word != nil && part.Param != nil {
					m.value(part.Param.Value, m.unquoted(line, part.Exp.Word))
				}
				if part.Repl != nil && part.Repl.With != nil {
					m.value("", m.unquoted(line, part.Repl.With))
				}
				out.addVariable()
			case *syntax.CmdSubst, *syntax.ProcSubst:
				m.walk(line, part, false)
				out.addVariable()
			case *syntax.ArithmExp:
				out.addVariable()
			default:
				out.add(written)
			}
		}
	}
	add(from.Parts)
	return out.word()
}

var (
	shells = setOf("sh bash zsh dash fish pwsh powershell cmd su ssh")
	// interpreters take a script, or code after one of codeFlags.
	interpreters = setOf("node deno bun python python3 ruby perl php osascript tsx ts-node source .")
	codeFlags    = setOf("-c -e -p -r --eval")
	// filters take code as their first operand.
	filters = setOf("jq yq awk")
	// launchers take a program or package as their first operand, and launchWords do so as subcommands.
	launchers   = setOf("env exec sudo nohup time timeout nice xargs command which npx bunx pnpx uvx wsl if then elif else do")
	launchWords = setOf("run exec x dlx install add pull")
	installers  = setOf("npm pnpm yarn bun deno uv pip pip3 pipx poetry docker podman go cargo brew gem")
	// launcherSwitches take no value, so that what follows them is launched.
	launcherSwitches = setOf("-y --yes -q --quiet --no-install --rm --init -i -t -it -d -g -0 -r -E --frozen --no-sync --script")
	// withoutSubcommands are programs whose first operand is data.
	withoutSubcommands = setOf("jq grep egrep rg test [ sshpass htpasswd mkpasswd chpasswd yes export set setx expect")

	flagName     = regexp.MustCompile(`^(?:--[A-Za-z][\w.-]*|-[A-Za-z][a-z.-]*|-[A-Z][a-z]+[A-Z][a-z]+)(?:=|$)`)
	switchGroup  = regexp.MustCompile(`^-(?:[A-Za-oq-z][A-Za-z]{1,3}|\d{1,4})$`)
	programName  = regexp.MustCompile(`^[\pL\pM\w\x01@~.:/\\*+\[ -]*$`)
	variableName = regexp.MustCompile(`^[A-Z]+(?:_[A-Z][A-Z\d]*)+$`)
	shellFlag    = regexp.MustCompile(`^(?:-[a-z]*c|-Command|/[cC])$`)
)

// call masks the words of one command. Programs, subcommands, packages and the names of flags are shown.
func (m *masker) call(words []word, read bool) {
	if len(words) == 0 {
		return
	}
	first := m.withoutVariables(words[0])
	if name, value, assigns := first.cut("="); assigns {
		m.value(name.text, value)
		m.launch(words[1:], read)
		return
	}
	if !programName.MatchString(first.text) {
		m.value("", first)
	}
	program := strings.TrimSuffix(path.Base(first.text), ".exe")
	if program == "echo" || program == "printf" || program == "Write-Output" || program == "Write-Host" {
		m.printed(words[1:], read)
		return
	}
	// The first operand of a script, a package or a server is as often a key as a subcommand.
	hasSubcommands := !withoutSubcommands[program] && !m.printsSecret && !m.inPackage && !fileName.MatchString(program) &&
		!strings.Contains(first.text, "/") && !strings.Contains(program, "-")
	launches, flag, operands := launchers[program], "", 0
	for i := 1; i < len(words); i++ {
		w, after := words[i], flag
		flag = ""
		switch {
		case shells[program] && shellFlag.MatchString(after) && !strings.Contains(w.text, " "):
			m.launch(words[i:], read)
			return
		case shellFlag.MatchString(after) && (shells[program] || shells[words[max(0, i-2)].text]), program == "eval",
			program == "ssh" && after == "" && operands > 0 && strings.Contains(w.text, " "):
			m.shell(w, read)
		case w.text == "--":
			launches = launches || i+1 < len(words) && isKnownProgram(words[i+1].text)
		case strings.HasPrefix(w.text, "-"):
			flag = m.flag(w)
		case interpreters[program] && codeFlags[after] && operands == 0:
			m.code(w, m.stringInCode)
		case filters[program] && len(after) < 3 && strings.ContainsAny(w.text, ".{"):
			m.code(w, m.message)
		case (launches || installers[program]) && slices.Contains([]string{"--from", "--with", "--package"}, after) &&
			packageName.MatchString(w.text):
		case MayHoldSecret(after):
			m.value(after, w)
		case (after == "-e" || after == "--env") && variableName.MatchString(w.text):
		case launches && isLaunchable(w.text) && !shortNumber.MatchString(w.text) &&
			(after == "" || launcherSwitches[after] || isKnownProgram(w.text) || scopedName.MatchString(w.text)),
			(shells[program] || interpreters[program]) && operands == 0 &&
				(after == "-m" || fileName.MatchString(w.text) && isLaunchable(w.text)):
			was := m.inPackage
			m.inPackage = was || installers[program] || strings.HasSuffix(program, "x")
			m.launch(words[i:], read)
			m.inPackage = was
			return
		case installers[program] && launchWords[w.text]:
			launches = true
		case i == 1 && hasSubcommands && lowerName.MatchString(w.text):
			operands++
		case after == "":
			// What follows a word such as "token" is its value.
			operands++
			if i > 1 && lowerName.MatchString(words[i-1].text) && MayHoldSecret(words[i-1].text) && !isCommon(w.text) {
				after = words[i-1].text
			}
			m.value(after, w)
		default:
			m.value(after, w)
		}
	}
}

func (m *masker) launch(words []word, read bool) {
	m.depth++
	if m.depth <= maxDepth {
		m.call(words, read)
	} else {
		for _, w := range words {
			m.value("", w)
		}
	}
	m.depth--
}

func isKnownProgram(name string) bool {
	return shells[name] || interpreters[name] || launchers[name] || installers[name] || filters[name]
}

func isLaunchable(text string) bool {
	text = writtenVariable.ReplaceAllString(text, "\x01")
	return packageName.MatchString(text) || fileName.MatchString(text) && programName.MatchString(text) && !strings.Contains(text, "://")
}

// flag masks the value that is attached to a flag. If there is none, it returns the flag, whose value may follow.
func (m *masker) flag(w word) string {
	name := flagName.FindString(strings.TrimRight(w.text, "*"))
	long := strings.HasPrefix(w.text, "--")
	switch {
	case strings.HasSuffix(name, "=") && (long || IsSpelled(strings.TrimSuffix(name, "="))):
		m.value(strings.TrimSuffix(name, "="), w.from(len(name)))
	case len(w.text) <= 2, switchGroup.MatchString(w.text), long && name != "" && !looksGenerated(name),
		name != "" && isCommon(name) || longFlagsWithOneDash[strings.ToLower(name)]:
		return w.text
	case long:
		m.value("", w.from(2))
	default:
		m.value(w.text[:2], w.from(2))
	}
	return ""
}

var longFlagsWithOneDash = setOf("-maxdepth -mindepth -mtime -iname -newer -noprofile -executionpolicy -noninteractive " +
	"-pass -passin -passwd -password -pw -pwd -token -apikey -api-key -storepass")

// printed masks the operands of echo. Those that go to another program or a file may be its password.
func (m *masker) printed(words []word, read bool) {
	for _, w := range words {
		switch {
		case w.text == "-n" || w.text == "-e":
		case !read:
			m.input(w)
		case len(words) > 2 && !strings.Contains(words[0].text, "%") && !strings.HasPrefix(words[0].text, "-") && !strings.Contains(w.text, " "):
			m.sentence([]word{w})
		default:
			m.message("", w)
		}
	}
}

var commandWithFlag = regexp.MustCompile(`^[a-z./][^:]* --?[a-zA-Z]`)

// stringInCode masks a string of an inline program, where it may be a message or a further command.
func (m *masker) stringInCode(name string, w word) {
	if m.printsSecret {
		m.value(name, w)
	} else if commandWithFlag.MatchString(w.text) && !MayHoldSecret(name) {
		m.shell(w, false)
	} else {
		m.message(name, w)
	}
}
