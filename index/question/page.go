package question

// Page asks for one page of a list. A Limit of zero means DefaultLimit.
type Page struct {
	Offset int `json:"offset" param:"offset" doc:"How many entries to skip."`
	Limit  int `json:"limit" param:"limit" doc:"How many entries to give, 200 at most."`
}

// The default and the greatest number of entries on a page.
const (
	DefaultLimit = 25
	MaxLimit     = 200
)

// Paging tells which page of a list a result holds, and how long the whole list is.
type Paging struct {
	Page
	Total int `json:"total"`
}

// Cut returns one page of a list. An offset or a limit that is out of range is clamped.
func Cut[T any](list []T, page Page) ([]T, Paging) {
	if page.Limit <= 0 {
		page.Limit = DefaultLimit
	}
	page = Page{Offset: min(max(page.Offset, 0), len(list)), Limit: min(page.Limit, MaxLimit)}
	part := list[page.Offset:min(len(list), page.Offset+page.Limit)]
	if part == nil {
		part = []T{}
	}
	return part, Paging{page, len(list)}
}

// Count is a value, such as one choice of a filter, with the number of times that the value occurs.
type Count struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}
