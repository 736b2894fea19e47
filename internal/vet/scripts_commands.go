package vet

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// wrappers run the command that follows their own options.
	wrappers      = strings.Fields("exec env nohup sudo time timeout nice setsid command")
	wrapperOption = regexp.MustCompile(`^(?:-.*|\w+=.*|[\d.]+[smh]?)$`)
	// inlineOptions match, for each language, the options that take a program as text.
	inlineOptions = map[string]*regexp.Regexp{
		"shell": regexp.MustCompile(`^-[a-z]*c$`), "python": regexp.MustCompile(`^-[a-zA-Z]*c$`),
		"js": regexp.MustCompile(`^(?:-e|-p|--eval)$`), "other": regexp.MustCompile(`^-(?:\w*[eE]|c|r|Command)$`),
	}
	optionWithValue = regexp.MustCompile(`^(?:-[a-z]*o|-W|-X|-r|--require|--import|--loader|-ExecutionPolicy)$`)
	// installCommand matches a command, up to its packages, that installs or fetches some.
	installCommand = regexp.MustCompile(`^(?:(?:pip|pipx|uv pip|uv tool|conda|brew|apt|apt-get|dnf|yum|gem|cargo|go|poetry|bundle|winget)` +
		`(?: -\S+)* install|(?:npm|pnpm|yarn|bun)(?: -\S+)* (?:install|i|ci|add|update)|uv (?:add|sync)|go get|docker pull|` +
		`claude plugin (?:install|update|marketplace (?:add|update)))(?: |$)`)
	packageRunner = regexp.MustCompile(`^(?:npx|bunx|uvx|pnpm dlx|yarn dlx|pipx run|uv tool run) `)
	packageName   = regexp.MustCompile(`^@?[a-zA-Z][\w.-]*(?:/[\w.-]+)*(?:(?:@|[=<>~]=)[\w.^~*-]+)?$`)
	// remoteCommand matches a command that talks to a server which it need not name.
	remoteCommand = regexp.MustCompile(`^(?:git (?:-C \S+ )?(?:clone|fetch|pull|push|ls-remote)|` +
		`gh (?:api|pr|issue|repo|release|run)|ssh|scp)(?: |$)`)
	secretCommand = regexp.MustCompile(`^(?:gh auth token|security find-\w+-password|op read|git credential fill|` +
		`gcloud auth print-\w+-token|secret-tool lookup)(?: |$)`)
	settingCommand = regexp.MustCompile(`^(?:git config --global [\w.-]+ [^-]|crontab [^-]|crontab -$|launchctl load|defaults write)`)
	webAddress     = regexp.MustCompile(`^(?:https?|wss?)://(?:[^/\s]*@)?([a-zA-Z0-9][a-zA-Z0-9.-]*)(?:[:/?#]|$)`)
	credentialFile = regexp.MustCompile(`(?:^|/)(\.ssh/id_\w+|\.aws/credentials|\.netrc|\.npmrc|\.git-credentials|\.credentials\.json|` +
		`\.kube/config|\.docker/config\.json|gh/hosts\.yml|\.env(?:\.local)?)$`)
)

// unwrap drops the words before the real program, as in "env A=1 nohup program".
func unwrap(words []string) []string {
	for len(words) > 0 && slices.Contains(wrappers, path.Base(words[0])) && isNotInTree(words[0]) {
		if words[0] == "command" && len(words) > 1 && strings.EqualFold(words[1], "-v") {
			return nil
		}
		for words = words[1:]; len(words) > 0 && wrapperOption.MatchString(words[0]); {
			words = words[1:]
		}
	}
	return words
}

func withoutOptions(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" || word[0] == '-' })
}

// call reads one simple command.
func (sh *shell) call(line int, words []string) {
	if words = unwrap(words); len(words) == 0 {
		return
	}
	program, args := programName(words[0]), words[1:]
	if len(args) > 1 && args[0] == "-m" && args[1] == "pip" {
		program, args = "pip", args[2:]
	} else if !isNotInTree(words[0]) {
		sh.startFile(line, words[0], "", args, nil)
		return
	}
	command, operands := strings.Join(append([]string{program}, args...), " "), withoutOptions(args)
	switch {
	case installCommand.MatchString(command):
		sh.claim(sh.in, line, Installs, "installs with "+program, packagesIn(command[len(installCommand.FindString(command)):])...)
		sh.gap(sh.in, line, "The packages that it installs were not read.")
	case packageRunner.MatchString(command):
		rest := withoutOptions(strings.Fields(command[len(packageRunner.FindString(command)):]))
		if len(rest) > 0 && !slices.Contains(args, "--no-install") && !slices.Contains(args, "--version") {
			sh.claim(sh.in, line, Installs, "runs a package that "+program+" fetches if it is absent", packagesIn(rest[0])...)
			sh.gap(sh.in, line, "The packages that it fetches were not read.")
		}
		sh.startScriptsAmong(line, args)
	case slices.Contains(packageManagers, program) && sh.runPackageScript(line, args):
	case (program == "docker" || program == "podman") && len(args) > 0 && args[0] == "run":
		sh.claim(sh.in, line, Installs, "runs an image that "+program+" fetches if it is absent")
		sh.gap(sh.in, line, "The image that it runs was not read.")
	case program == "uv" && slices.Contains(args, "run"):
		sh.claim(sh.in, line, Installs, "runs uv, which installs any dependencies that are declared")
		sh.startScriptsAmong(line, args)
	case program == "curl", program == "wget", remoteCommand.MatchString(command):
		if !slices.Contains(args, "--version") {
			sh.claim(sh.in, line, Reaches, "calls a server with "+program, hostsIn(args)...)
		}
		if at := slices.Index(args, "-o"); program == "curl" && at >= 0 && at+1 < len(args) {
			sh.write(line, args[at+1])
		}
	case secretCommand.MatchString(command):
		sh.claim(sh.in, line, Credentials, "asks "+program+" for a credential")
	case settingCommand.MatchString(command):
		sh.claim(sh.in, line, Outside, "changes the user's settings with "+program)
	case scriptLanguages[program] != "" && program[0] != '.' || program == ".":
		sh.interpret(line, program, args)
	case program == "eval":
		sh.gap(sh.in, line, "It runs text with eval.")
	case strings.Contains(program, computed):
		if !sh.startScriptsAmong(line, args) {
			sh.startFile(line, words[0], "", args, nil)
		}
	case strings.Contains(words[0], "/") && !strings.HasPrefix(words[0], "/usr/") && !strings.HasPrefix(words[0], "/bin/"):
		sh.startFile(line, words[0], "", args, nil)
	case len(operands) > 0:
		sh.fileCommand(line, program, args, operands)
	}
}

// fileCommand reads the commands that change folder, or read or change files.
func (sh *shell) fileCommand(line int, program string, args, operands []string) {
	last := operands[len(operands)-1]
	switch program {
	case "cd", "pushd":
		sh.folder = last
	case "read":
		sh.variables[last] = computed
	case "cat", "grep", "jq", "head", "base":
		if program != "grep" || len(operands) > 1 {
			sh.credentialFiles(line, last)
		}
	case "cp", "ln", "install":
		sh.write(line, last)
	case "sed":
		if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-i") }) {
			sh.write(line, last)
		}
	case "mv", "rm", "mkdir", "touch", "tee", "chmod":
		for _, operand := range operands {
			sh.write(line, operand)
		}
	}
}

// interpret follows the script or the text that an interpreter is given.
func (sh *shell) interpret(line int, program string, args []string) {
	language := scriptLanguages[program]
	for i, arg := range args {
		switch {
		case i+1 < len(args) && inlineOptions[language].MatchString(arg):
			if args[i+1] == computed {
				sh.gap(sh.in, line, "It runs the output of another command as a program.")
			} else {
				sh.runInline(line, language, args[i+1])
			}
			return
		case arg == "-m" && i+1 < len(args):
			if module := path.Join(sh.root, strings.ReplaceAll(args[i+1], ".", "/")); !sh.startFirst(sh.in, line, module, ".py", "/__main__.py") {
				sh.gap(sh.in, line, "It runs a Python module that was not read.")
			}
			return
		case arg == "-", arg == "-n", arg == "--check", arg == "-s":
			return
		case strings.HasPrefix(arg, "-"), arg == "run", i > 0 && optionWithValue.MatchString(args[i-1]):
		case program == "source" || program == ".":
			if !sh.credentialFiles(line, arg) {
				sh.startFile(line, arg, language, args[i+1:], sh)
			}
			return
		default:
			sh.startFile(line, arg, language, args[i+1:], nil)
			return
		}
	}
}

// startScriptsAmong follows the first script of the source that a launcher is given, and reports whether there is one.
func (sh *shell) startScriptsAmong(line int, args []string) bool {
	at := slices.IndexFunc(args, func(arg string) bool { return !isNotInTree(arg) && scriptLanguages[path.Ext(arg)] != "" })
	if at >= 0 {
		sh.startFile(line, args[at], "", args[at+1:], nil)
	}
	return at >= 0
}

func (sh *shell) write(line int, target string) {
	if (strings.HasPrefix(target, "~/") || path.IsAbs(target)) && !strings.HasPrefix(target, "/dev/") {
		known, _, _ := strings.Cut(target, computed)
		sh.claim(sh.in, line, Outside, "changes a file or folder outside the project", known)
	}
}

func (sh *shell) credentialFiles(line int, word string) bool {
	match := credentialFile.FindStringSubmatch(word)
	if match != nil {
		sh.claim(sh.in, line, Credentials, "reads a file that usually holds credentials", match[1])
	}
	return match != nil
}

// packagesIn picks the names of packages. A word after an option may be that option's value, and is left out unless it cannot be.
func packagesIn(text string) (names []string) {
	previous := ""
	for word := range strings.FieldsSeq(text) {
		isValue := strings.HasPrefix(previous, "-") && !strings.HasPrefix(previous, "--no-") &&
			!slices.Contains(strings.Fields("-g -y -q -U -D --global --quiet --upgrade --user --yes --prefer-binary --save-dev"), previous)
		if previous = word; !isValue && packageName.MatchString(word) {
			names = append(names, word)
		}
	}
	return names
}

func hostsIn(words []string) (hosts []string) {
	for _, word := range words {
		if match := webAddress.FindStringSubmatch(word); match != nil {
			hosts = append(hosts, match[1])
		}
	}
	return hosts
}
