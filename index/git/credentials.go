package git

import (
	"net/url"
	"regexp"
	"strings"
)

// answerFromEnvironment is a git credential helper that reads the user name and password from environment variables.
const answerFromEnvironment = `!f() { test "$1" != get || ` +
	`printf 'username=%s\npassword=%s\n' "$SKILLATLAS_GIT_USER" "$SKILLATLAS_GIT_PASSWORD"; }; f`

// gitSettingsForOrigin returns the git settings (keys and values in turn) and the environment variables that make an
// address git's "origin". Credentials are taken out of the address, since git would show it in a command line and let
// credential helpers store its password.
func gitSettingsForOrigin(address string) (settings, env []string) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.User == nil || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return []string{"remote.origin.url", address}, nil
	}
	user, scope := parsed.User, "credential."+parsed.Scheme+"://"+parsed.Host
	parsed.User = nil
	settings = []string{"remote.origin.url", parsed.String(), scope + ".username", user.Username()}
	// A URL with a user name and no password either uses a token as the name, or leaves the password to the user's git credential helpers.
	password, given := user.Password()
	if given {
		settings = append(settings, scope+".helper", "")
	}
	return append(settings, scope+".helper", answerFromEnvironment),
		[]string{"SKILLATLAS_GIT_USER=" + user.Username(), "SKILLATLAS_GIT_PASSWORD=" + password}
}

var bareCredentials = regexp.MustCompile(`^[^/\\@]*:[^/\\]*@`)

// Redact returns an address, or a mistyped one, without its credentials.
func Redact(address string) string {
	return strings.Replace(address, extractCredentials(address), "", 1)
}

// extractCredentials returns the "user:password@" part of a URL. The part ends at the last @, since a password may contain a slash.
func extractCredentials(address string) string {
	match := withScheme.FindStringSubmatch(address)
	if match == nil {
		return bareCredentials.FindString(address)
	}
	// In https://host/@scope/name, the @ belongs to the path.
	if host, _, hasPath := strings.Cut(match[2], "/"); match[1] == "file" || hasPath && !strings.ContainsAny(host, ":@") {
		return ""
	}
	return match[2]
}

func withoutCredentials(text, address string) string {
	_, query, _ := strings.Cut(address, "?")
	written := extractCredentials(address)
	parts := strings.FieldsFunc(written, func(r rune) bool { return strings.ContainsRune(":@/#", r) })
	for _, secret := range append([]string{written, query}, parts...) {
		decoded, err := url.PathUnescape(secret)
		if len(secret) > len("git@") {
			text = strings.ReplaceAll(text, secret, "")
			if err == nil {
				text = strings.ReplaceAll(text, decoded, "")
			}
		}
	}
	return text
}
