package vocab

import (
	"maps"
	"regexp"
)

// JSONType is a type of JSON value.
type JSONType int

// These are the types of JSON value. A Shape of type Any accepts every value or, if its field Either is set, any of those alternatives.
const (
	Any JSONType = iota
	Null
	String
	Number
	Boolean
	Array
	Object
)

// Shape is a schema that says what a JSON value must look like.
type Shape struct {
	Type JSONType
	// Is describes the shape in an error message, after the words "must be".
	Is string
	// Either lists alternative schemas for the value, each for a different JSON type.
	Either []*Shape

	// Pattern is what a string must match.
	Pattern *regexp.Regexp
	// InRange tells whether a number is allowed.
	InRange func(float64) bool
	// IsPath marks a string that names a file or folder.
	IsPath bool
	// Values lists the documented values of a string. A later release of Claude Code may accept more values.
	Values Names
	// Each is the schema that every element of an array, or every value of an object, must match.
	Each *Shape

	Keys     Keys
	Required Names
	// OneOf are keys of which exactly one is set.
	OneOf Names
	// Closed is true for an object that allows only the listed keys. A later release of Claude Code may allow more keys.
	Closed bool
	// Tag names a key of the object. The value of that key selects a further schema from Variants, which the object must match too.
	Tag      string
	Variants Keys
}

// Keys maps each key of a JSON object to the schema of the key's value.
type Keys map[string]*Shape

var (
	aString  = &Shape{Type: String, Is: "a string"}
	aNumber  = &Shape{Type: Number, Is: "a number"}
	aBoolean = &Shape{Type: Boolean, Is: "true or false, without quotes"}
	anObject = &Shape{Type: Object, Is: "an object"}
	anything = &Shape{}
	aList    = arrayShape("a list of strings", aString)

	anIdentifier = stringMatching("a name without spaces, @, : or slashes", `^[^\s@:/\\\p{Cc}\x{202A}-\x{202E}\x{2066}-\x{2069}]+$`)
	aPerson      = &Shape{
		Type: Object, Is: `an object, as in {"name": "Team"}`, Required: splitNames("name"),
		Keys: Keys{"name": aString, "email": aString, "url": aString},
	}
	aURL = stringMatching("a URL", `^\s*[A-Za-z][A-Za-z0-9+.-]*:`)
	// A path that starts with ../ passes here, since Claude Code then skips only that path and still loads the plugin.
	aPath     = pathMatching("written with a leading ./", `^\.\.?/`)
	aJSONPath = pathMatching("a .json file, and start with ./", `^\.\.?/.*\.json$`)
)

func stringMatching(is, pattern string) *Shape {
	return &Shape{Type: String, Is: is, Pattern: regexp.MustCompile(pattern)}
}

func pathMatching(is, pattern string) *Shape {
	shape := stringMatching(is, pattern)
	shape.IsPath = true
	return shape
}

func stringAmong(values string) *Shape {
	return &Shape{Type: String, Is: "a string", Values: splitNames(values)}
}

func arrayShape(is string, each *Shape) *Shape { return &Shape{Type: Array, Is: is, Each: each} }

func mapShape(each *Shape) *Shape { return &Shape{Type: Object, Is: "an object", Each: each} }

func anyOfShapes(is string, shapes ...*Shape) *Shape { return &Shape{Is: is, Either: shapes} }

func objectShape(required string, keys Keys) *Shape {
	return &Shape{Type: Object, Is: "an object", Required: splitNames(required), Keys: keys}
}

func closedObjectShape(required string, keys Keys) *Shape {
	shape := objectShape(required, keys)
	shape.Closed = true
	return shape
}

func pathOrPathListShape(each *Shape) *Shape {
	return anyOfShapes("a path or a list of paths", each, arrayShape("", each))
}

func pathsOrInlineShape(path, inline *Shape) *Shape {
	return anyOfShapes("a path, an object or a list of those", path, inline, arrayShape("", anyOfShapes("a path or an object", path, inline)))
}

var (
	mappedCommand = &Shape{Type: Object, Is: "an object", OneOf: splitNames("source content"), Keys: Keys{
		"source": aPath, "content": aString, "description": aString, "argumentHint": aString, "model": aString, "allowedTools": aList,
	}}
	userOptions = mapShape(closedObjectShape("type title description", Keys{
		"type": stringAmong("string number boolean directory file"), "title": aString, "description": aString, "required": aBoolean,
		"default": anything, "options": aList, "multiple": aBoolean, "sensitive": aBoolean, "min": aNumber, "max": aNumber,
	}))
	languageServer = closedObjectShape("command extensionToLanguage", Keys{
		"command": aString, "extensionToLanguage": mapShape(aString), "args": aList, "transport": stringAmong("stdio socket"), "env": anObject,
		"initializationOptions": anything, "settings": anything, "workspaceFolder": aString, "startupTimeout": aNumber,
		"shutdownTimeout": aNumber, "requestTimeout": aNumber, "restartOnCrash": aBoolean, "maxRestarts": aNumber, "diagnostics": aBoolean,
	})
	monitors = anyOfShapes("a path or a list of monitors", aJSONPath, arrayShape("", closedObjectShape("name command description", Keys{
		"name": aString, "command": aString, "description": aString, "when": aString,
	})))
	dependency = anyOfShapes("a name or an object", aString,
		objectShape("name", Keys{"name": aString, "marketplace": aString, "version": aString}))
	serverFile = pathMatching("a .json, .mcpb or .dxt file that starts with ./, or the URL of such a bundle",
		`^\.\.?/.*\.(json|mcpb|dxt)$|^https?://.*\.(mcpb|dxt)([?#].*)?$`)
)

// PluginManifest is the shape of plugin.json. Other keys are dropped. An invalid hook or MCP server
// does not break the whole plugin, so their contents are checked elsewhere.
var PluginManifest = objectShape("name", Keys{
	"name": anIdentifier, "displayName": aString, "version": aString, "description": aString, "author": aPerson,
	"homepage": aURL, "repository": aString, "license": aString, "keywords": aList,
	"defaultEnabled": aBoolean, "dependencies": arrayShape("a list", dependency), "settings": anObject, "userConfig": userOptions,
	"channels": arrayShape("a list", objectShape("server", Keys{"server": aString, "displayName": aString, "userConfig": userOptions})),

	"skills":       pathOrPathListShape(pathMatching("written with a leading ./", `^\.$|^\.\.?/`)),
	"commands":     anyOfShapes("a path, a list of paths or an object", aPath, arrayShape("", aPath), mapShape(mappedCommand)),
	"agents":       pathOrPathListShape(pathMatching("a .md file, not a folder, and start with ./", `^\.\.?/.*\.md$`)),
	"outputStyles": pathOrPathListShape(aPath),
	"workflows":    pathOrPathListShape(aPath),
	"hooks":        pathsOrInlineShape(aJSONPath, anObject),
	"mcpServers":   pathsOrInlineShape(serverFile, anObject),
	"lspServers":   pathsOrInlineShape(aJSONPath, mapShape(languageServer)),
	"themes":       pathOrPathListShape(aPath),
	"monitors":     monitors,
	"experimental": {Keys: Keys{"themes": pathOrPathListShape(aPath), "monitors": monitors}},
})

// Marketplace is the shape of marketplace.json, without its entries: an invalid entry breaks only itself.
var Marketplace = objectShape("name owner plugins", Keys{
	"name": anIdentifier, "owner": aPerson, "plugins": arrayShape("a list", anything), "description": aString, "version": aString,
	"metadata":                  objectShape("", Keys{"description": aString, "version": aString, "pluginRoot": aString}),
	"renames":                   mapShape(anyOfShapes("a name or null", aString, &Shape{Type: Null})),
	"forceRemoveDeletedPlugins": aBoolean, "allowCrossMarketplaceDependenciesOn": aList,
})

var (
	aCommit      = stringMatching("a whole commit hash in lower case", `^[0-9a-f]{40}([0-9a-f]{24})?$`)
	remoteSource = &Shape{Type: Object, Required: splitNames("source"), Keys: Keys{"source": aString}, Tag: "source", Variants: Keys{
		"github":     objectShape("repo", Keys{"repo": aString, "ref": aString, "sha": aCommit}),
		"url":        objectShape("url", Keys{"url": aString, "ref": aString, "sha": aCommit}),
		"git-subdir": objectShape("url path", Keys{"url": aString, "path": aString, "ref": aString, "sha": aCommit}),
		"npm":        objectShape("package", Keys{"package": aString, "version": aString, "registry": aString}),
		"archive":    objectShape("url", Keys{"url": aString, "sha256": stringMatching("64 hexadecimal digits", `^[0-9a-fA-F]{64}$`)}),
		"command":    objectShape("command", Keys{"command": aString, "timeout": aNumber, "mode": stringAmong("copy link")}),
	}}
)

// MarketplaceEntry is the shape of one plugin in a marketplace.
var MarketplaceEntry = func() *Shape {
	keys := Keys{
		"source": anyOfShapes("a path or an object", aString, remoteSource), "category": aString, "tags": aList, "strict": aBoolean,
		"headers": anObject, "headersHelper": aString,
	}
	maps.Copy(keys, PluginManifest.Keys)
	return objectShape("name source", keys)
}()

var (
	// EntryComponents are the keys of a marketplace entry that add components to a plugin. If the entry says strict: false,
	// these keys conflict with the plugin's own plugin.json.
	EntryComponents = splitNames("commands agents skills hooks outputStyles themes")
	// ManifestOnly are the keys of a marketplace entry that take effect only if the plugin has no plugin.json.
	ManifestOnly = splitNames("mcpServers lspServers userConfig channels")

	// AnthropicMarketplaces are the names that only a marketplace from github.com/anthropics may have.
	AnthropicMarketplaces = splitNames(`agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugin-directory anthropic-plugins
		claude-code-marketplace claude-code-plugins claude-community claude-for-financial-services claude-for-legal
		claude-plugin-directory claude-plugins-community claude-plugins-official claude-tag-plugins financial-services-plugins
		first-party-plugins healthcare knowledge-work-plugins life-sciences`)
	// ReservedMarketplaces are the names that no marketplace may have.
	ReservedMarketplaces = splitNames("builtin cargo claude-plugin-test gh github inline npm pip skills-dir synced uv")
	// OfficialSounding matches the other names, in lower case, that are refused because they could pass for Anthropic's.
	OfficialSounding = regexp.MustCompile(`^(claude|anthropic)[^a-z0-9]*(plugins|marketplace|official)|` +
		`official[^a-z0-9]*(claude|anthropic)|(claude|anthropic)[^a-z0-9]*official`)
)
