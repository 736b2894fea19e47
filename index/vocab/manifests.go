package vocab

import (
	"maps"
	"regexp"
)

// JSONType is a type of JSON value.
type JSONType int

// The types of JSON. A Shape of type Any takes every value, or those of its Either.
const (
	Any JSONType = iota
	Null
	String
	Number
	Boolean
	Array
	Object
)

// Shape is what a JSON value must look like.
type Shape struct {
	Type JSONType
	// Is describes the shape in an error message, after the words "must be".
	Is string
	// Either lists alternatives, each of another type.
	Either []*Shape

	// Pattern is what a string must match.
	Pattern *regexp.Regexp
	// InRange tells whether a number is allowed.
	InRange func(float64) bool
	// IsPath marks a string that names a file or folder.
	IsPath bool
	// Values are the strings that are documented. A later release may take more.
	Values Names
	// Each is the shape of an array's entries, or of all an object's values.
	Each *Shape

	Keys     Keys
	Required Names
	// OneOf are keys of which exactly one is set.
	OneOf Names
	// Closed marks an object that takes no keys but its own. A later release may know more.
	Closed bool
	// Variants holds the further shape that an object must have, chosen by the value of the key that Tag names.
	Tag      string
	Variants Keys
}

// Keys gives each name a shape.
type Keys map[string]*Shape

var (
	aString  = &Shape{Type: String, Is: "a string"}
	aNumber  = &Shape{Type: Number, Is: "a number"}
	aBoolean = &Shape{Type: Boolean, Is: "true or false, without quotes"}
	anObject = &Shape{Type: Object, Is: "an object"}
	anything = &Shape{}
	aList    = listOf("a list of strings", aString)

	anIdentifier = matching("a name without spaces, @, : or slashes", `^[^\s@:/\\\p{Cc}\x{202A}-\x{202E}\x{2066}-\x{2069}]+$`)
	aPerson      = &Shape{
		Type: Object, Is: `an object, as in {"name": "Team"}`, Required: names("name"),
		Keys: Keys{"name": aString, "email": aString, "url": aString},
	}
	aURL = matching("a URL", `^\s*[A-Za-z][A-Za-z0-9+.-]*:`)
	// A path that starts with ../ passes here, since Claude Code then skips only that path and still loads the plugin.
	aPath     = pathMatching("written with a leading ./", `^\.\.?/`)
	aJSONPath = pathMatching("a .json file, and start with ./", `^\.\.?/.*\.json$`)
)

func matching(is, pattern string) *Shape {
	return &Shape{Type: String, Is: is, Pattern: regexp.MustCompile(pattern)}
}

func pathMatching(is, pattern string) *Shape {
	shape := matching(is, pattern)
	shape.IsPath = true
	return shape
}

func among(values string) *Shape { return &Shape{Type: String, Is: "a string", Values: names(values)} }

func listOf(is string, each *Shape) *Shape { return &Shape{Type: Array, Is: is, Each: each} }

func mapOf(each *Shape) *Shape { return &Shape{Type: Object, Is: "an object", Each: each} }

func anyOf(is string, shapes ...*Shape) *Shape { return &Shape{Is: is, Either: shapes} }

func object(required string, keys Keys) *Shape {
	return &Shape{Type: Object, Is: "an object", Required: names(required), Keys: keys}
}

func closed(required string, keys Keys) *Shape {
	shape := object(required, keys)
	shape.Closed = true
	return shape
}

func paths(each *Shape) *Shape { return anyOf("a path or a list of paths", each, listOf("", each)) }

func pathsOrInline(path, inline *Shape) *Shape {
	return anyOf("a path, an object or a list of those", path, inline, listOf("", anyOf("a path or an object", path, inline)))
}

var (
	mappedCommand = &Shape{Type: Object, Is: "an object", OneOf: names("source content"), Keys: Keys{
		"source": aPath, "content": aString, "description": aString, "argumentHint": aString, "model": aString, "allowedTools": aList,
	}}
	userOptions = mapOf(closed("type title description", Keys{
		"type": among("string number boolean directory file"), "title": aString, "description": aString, "required": aBoolean,
		"default": anything, "options": aList, "multiple": aBoolean, "sensitive": aBoolean, "min": aNumber, "max": aNumber,
	}))
	languageServer = closed("command extensionToLanguage", Keys{
		"command": aString, "extensionToLanguage": mapOf(aString), "args": aList, "transport": among("stdio socket"), "env": anObject,
		"initializationOptions": anything, "settings": anything, "workspaceFolder": aString, "startupTimeout": aNumber,
		"shutdownTimeout": aNumber, "requestTimeout": aNumber, "restartOnCrash": aBoolean, "maxRestarts": aNumber, "diagnostics": aBoolean,
	})
	monitors = anyOf("a path or a list of monitors", aJSONPath, listOf("", closed("name command description", Keys{
		"name": aString, "command": aString, "description": aString, "when": aString,
	})))
	dependency = anyOf("a name or an object", aString, object("name", Keys{"name": aString, "marketplace": aString, "version": aString}))
	serverFile = pathMatching("a .json, .mcpb or .dxt file that starts with ./, or the URL of such a bundle",
		`^\.\.?/.*\.(json|mcpb|dxt)$|^https?://.*\.(mcpb|dxt)([?#].*)?$`)
)

// PluginManifest is the shape of plugin.json. Other keys are dropped. An invalid hook or MCP server
// does not break the whole plugin, so their contents are checked elsewhere.
var PluginManifest = object("name", Keys{
	"name": anIdentifier, "displayName": aString, "version": aString, "description": aString, "author": aPerson,
	"homepage": aURL, "repository": aString, "license": aString, "keywords": aList,
	"defaultEnabled": aBoolean, "dependencies": listOf("a list", dependency), "settings": anObject, "userConfig": userOptions,
	"channels": listOf("a list", object("server", Keys{"server": aString, "displayName": aString, "userConfig": userOptions})),

	"skills":       paths(pathMatching("written with a leading ./", `^\.$|^\.\.?/`)),
	"commands":     anyOf("a path, a list of paths or an object", aPath, listOf("", aPath), mapOf(mappedCommand)),
	"agents":       paths(pathMatching("a .md file, not a folder, and start with ./", `^\.\.?/.*\.md$`)),
	"outputStyles": paths(aPath),
	"workflows":    paths(aPath),
	"hooks":        pathsOrInline(aJSONPath, anObject),
	"mcpServers":   pathsOrInline(serverFile, anObject),
	"lspServers":   pathsOrInline(aJSONPath, mapOf(languageServer)),
	"themes":       paths(aPath),
	"monitors":     monitors,
	"experimental": {Keys: Keys{"themes": paths(aPath), "monitors": monitors}},
})

// Marketplace is the shape of marketplace.json, without its entries: an invalid entry breaks only itself.
var Marketplace = object("name owner plugins", Keys{
	"name": anIdentifier, "owner": aPerson, "plugins": listOf("a list", anything), "description": aString, "version": aString,
	"metadata":                  object("", Keys{"description": aString, "version": aString, "pluginRoot": aString}),
	"renames":                   mapOf(anyOf("a name or null", aString, &Shape{Type: Null})),
	"forceRemoveDeletedPlugins": aBoolean, "allowCrossMarketplaceDependenciesOn": aList,
})

var (
	aCommit      = matching("a whole commit hash in lower case", `^[0-9a-f]{40}([0-9a-f]{24})?$`)
	remoteSource = &Shape{Type: Object, Required: names("source"), Keys: Keys{"source": aString}, Tag: "source", Variants: Keys{
		"github":     object("repo", Keys{"repo": aString, "ref": aString, "sha": aCommit}),
		"url":        object("url", Keys{"url": aString, "ref": aString, "sha": aCommit}),
		"git-subdir": object("url path", Keys{"url": aString, "path": aString, "ref": aString, "sha": aCommit}),
		"npm":        object("package", Keys{"package": aString, "version": aString, "registry": aString}),
		"archive":    object("url", Keys{"url": aString, "sha256": matching("64 hexadecimal digits", `^[0-9a-fA-F]{64}$`)}),
		"command":    object("command", Keys{"command": aString, "timeout": aNumber, "mode": among("copy link")}),
	}}
)

// MarketplaceEntry is the shape of one plugin in a marketplace.
var MarketplaceEntry = func() *Shape {
	keys := Keys{
		"source": anyOf("a path or an object", aString, remoteSource), "category": aString, "tags": aList, "strict": aBoolean,
		"headers": anObject, "headersHelper": aString,
	}
	maps.Copy(keys, PluginManifest.Keys)
	return object("name source", keys)
}()

var (
	// EntryComponents are the keys that an entry adds to a plugin.json, and that conflict with it under strict: false.
	EntryComponents = names("commands agents skills hooks outputStyles themes")
	// ManifestOnly are the keys of an entry that count only where the plugin has no plugin.json.
	ManifestOnly = names("mcpServers lspServers userConfig channels")

	// AnthropicMarketplaces are the names that only a marketplace from github.com/anthropics may have.
	AnthropicMarketplaces = names(`agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugin-directory anthropic-plugins
		claude-code-marketplace claude-code-plugins claude-community claude-for-financial-services claude-for-legal
		claude-plugin-directory claude-plugins-community claude-plugins-official claude-tag-plugins financial-services-plugins
		first-party-plugins healthcare knowledge-work-plugins life-sciences`)
	// ReservedMarketplaces are the names that no marketplace may have.
	ReservedMarketplaces = names("builtin cargo claude-plugin-test gh github inline npm pip skills-dir synced uv")
	// OfficialSounding matches the other names, in lower case, that are refused because they could pass for Anthropic's.
	OfficialSounding = regexp.MustCompile(`^(claude|anthropic)[^a-z0-9]*(plugins|marketplace|official)|` +
		`official[^a-z0-9]*(claude|anthropic)|(claude|anthropic)[^a-z0-9]*official`)
)
