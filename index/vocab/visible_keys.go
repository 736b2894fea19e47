package vocab

// These lists hold the keys of settings, manifests, hooks and MCP servers whose values may be shown, grouped by the
// sort of value. The value of any other key is masked.
var (
	// NameKeys hold names, choices, patterns and paths.
	NameKeys = splitNames(`$schema additionalDirectories agent agents allowCrossMarketplaceDependenciesOn allowRead allowWrite
		allowedDomains allowedEnvVars argumentHint author autoUpdatesChannel availableModels brandColor capabilities categories category
		claudeMdExcludes commands cwd defaultMode denyRead denyWrite deniedDomains dependencies developerName disableBypassPermissionsMode
		disabledMcpjsonServers displayName effort effortLevel email enabledMcpjsonServers envFile event forceLoginMethod gitCommitSha hooks
		installLocation installPath installedAt keywords language lastUpdated license logo lspServers marketplace matcher mcp-servers
		mcpServers mcp_servers mode model monitors name onFailure outputStyle outputStyles owner package path permissionMode plansDirectory
		pluginRoot plugins projectPath ref repo scope scopes server serverName sha sha256 shell skills source tags teammateMode theme
		themes timeout tool transport type version when workflows workspaceFolder`)
	// NameMaps hold maps whose values are names or choices, under keys that their author chooses.
	NameMaps = splitNames("enabledPlugins extensionToLanguage renames skillOverrides")
	// ProseKeys hold text for a person or a model.
	ProseKeys = splitNames(`content defaultPrompt description developer_instructions longDescription prompt
		shortDescription statusMessage title`)
	// AddressKeys hold the address of a server.
	AddressKeys = splitNames("httpUrl registry serverUrl url")
	// PageKeys hold the address of a public page or a repository, as url does in an author, an owner or a source.
	PageKeys = splitNames("homepage privacyPolicyURL repository termsOfServiceURL websiteURL")
	// RuleKeys hold permission rules.
	RuleKeys = splitNames("allow allowed-tools allowedTools ask deny disallowed-tools disallowedTools if tools")
	// CommandKeys hold a command line.
	CommandKeys = splitNames("bash command excludedCommands powershell serverCommand")
	// HelperKeys hold a command line that prints a credential.
	HelperKeys = splitNames("apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh headersHelper otelHeadersHelper")
	// FreeFormKeys hold values that are passed to another program. A key nested inside such a value does not have its usual
	// meaning for Claude Code.
	FreeFormKeys = splitNames("env environment headers http_headers initializationOptions input options pluginConfigs settings")
)
