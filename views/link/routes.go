package link

import "strings"

// ID is the placeholder in a route for the id of an item, a set of copies or a lint rule.
const ID = ":id"

// The routes of the dashboard's pages. A route that does not contain the ID placeholder can be used directly as a URL.
const (
	OverviewPage      = "/"
	BrowsePage        = "/browse"
	SuggestPage       = "/suggest"
	ItemPage          = "/item/:id"
	SourcePage        = "/item/:id/source"
	FilePage          = "/item/:id/file"
	AnatomyPage       = "/item/:id/anatomy"
	FlowPage          = "/item/:id/flow"
	ImpactPage        = "/item/:id/impact"
	ZipPage           = "/item/:id/files.zip"
	ComparePage       = "/compare"
	FlowsPage         = "/flows"
	MapPage           = "/flows/map"
	OverlapsPage      = "/overlaps"
	PairPage          = "/overlaps/pair"
	TriggersPage      = "/overlaps/triggers"
	RespondsPage      = "/overlaps/responds"
	FamiliesPage      = "/overlaps/families"
	CopyPage          = "/overlaps/copies/:id"
	FamilyPage        = "/overlaps/families/:id"
	RepeatedFilesPage = "/overlaps/files"
	PlanPage          = "/plan"
	ChangesPage       = "/changes"
	NewPage           = "/new"
	GuidePage         = "/new/guide"
	HealthPage        = "/health"
	FixPage           = "/health/fix"
	LoadsPage         = "/health/loads"
	CostPage          = "/health/cost"
	HooksPage         = "/health/hooks"
	AssistantsPage    = "/health/assistants"
	UsagePage         = "/health/usage"
	UnreadPage        = "/health/unread"
	SourcesPage       = "/health/sources"
	RulesPage         = "/health/rules"
	RulePage          = "/health/rules/:id"
)

// APIRoot starts the address of every version of the API.
const APIRoot = "/api/"

const v1 = APIRoot + "v1"

// The routes of the API.
const (
	OverviewAPI      = v1 + "/overview"
	SearchAPI        = v1 + "/search"
	ItemAPI          = v1 + "/items/:id"
	SourceAPI        = v1 + "/items/:id/source"
	FlowAPI          = v1 + "/items/:id/flow"
	RenameAPI        = v1 + "/items/:id/rename"
	VetAPI           = v1 + "/vet"
	ImpactAPI        = v1 + "/items/:id/impact"
	AnatomyAPI       = v1 + "/items/:id/anatomy"
	StartAPI         = v1 + "/items/:id/start"
	HistoryAPI       = v1 + "/items/:id/history"
	InstallAPI       = v1 + "/items/:id/install"
	CompareAPI       = v1 + "/compare"
	FieldsAPI        = v1 + "/fields"
	FlowsAPI         = v1 + "/flows"
	RouteAPI         = v1 + "/route"
	MapAPI           = v1 + "/map"
	OverlapsAPI      = v1 + "/overlaps"
	PairAPI          = v1 + "/overlaps/pair"
	TriggersAPI      = v1 + "/triggers"
	RespondsAPI      = v1 + "/responds"
	CopiesAPI        = v1 + "/copies"
	CopyAPI          = v1 + "/copies/:id"
	FamiliesAPI      = v1 + "/families"
	FamilyAPI        = v1 + "/families/:id"
	RepeatedFilesAPI = v1 + "/repeated-files"
	PlanAPI          = v1 + "/plan"
	ChangesAPI       = v1 + "/changes"
	RevisionsAPI     = v1 + "/revisions"
	SimilarAPI       = v1 + "/similar"
	GuideAPI         = v1 + "/guide"
	StarterAPI       = v1 + "/guide/file"
	FindingsAPI      = v1 + "/findings"
	FixAPI           = v1 + "/fix"
	RulesAPI         = v1 + "/rules"
	UnreadAPI        = v1 + "/unread"
	ReposAPI         = v1 + "/repos"
	ContextsAPI      = v1 + "/contexts"
	LoadsAPI         = v1 + "/loads"
	CostAPI          = v1 + "/cost"
	HooksAPI         = v1 + "/hooks"
	AssistantsAPI    = v1 + "/assistants"
	UsageAPI         = v1 + "/usage"
	ExportAPI        = v1 + "/export"
	EventsAPI        = v1 + "/events"
	DescriptionAPI   = v1 + "/openapi.json"
)

// The routes of the health checks.
const (
	Alive = "/healthz"
	Ready = "/readyz"
)

// Assets is the route of the style sheet, scripts and icon.
const Assets = "/static/:version/*"

// Asset is the address of a static file in one version of the bundle.
func Asset(version, name string) string {
	return strings.Replace(strings.TrimSuffix(Assets, "*"), ":version", version, 1) + name
}

// Fill puts an id into a route. Ids are URL-safe.
func Fill(route, id string) string { return strings.Replace(route, ID, id, 1) }

// Match is the reverse of Fill: it reports whether a path belongs to a route, and with which id.
func Match(route, path string) (id string, ok bool) {
	before, after, hasID := strings.Cut(route, ID)
	if !hasID {
		return "", path == route
	}
	rest, starts := strings.CutPrefix(path, before)
	id, ends := strings.CutSuffix(rest, after)
	if !starts || !ends || id == "" || strings.Contains(id, "/") {
		return "", false
	}
	return id, true
}

// Clean gives a requested path one leading slash and no trailing one, so that
// a link made from it cannot name another host.
func Clean(path string) string { return "/" + strings.Trim(path, `/\`) }
