package question

// Page asks for a part of a list. A Limit of zero means DefaultLimit.
type Page struct {
	Offset int `json:"offset" param:"offset" doc:"How many entries to skip."`
	Limit  int `json:"limit" param:"limit" doc:"How many entries to give, 200 at most."`
}

// The default and the greatest length of a part of a list.
const (
	DefaultLimit = 25
	MaxLimit     = 200
)

// Paging tells which part of a list an answer holds.
type Paging struct {
	Page
	Total int `json:"total"`
}

// Cut returns the part of a list that a window asks for.
func Cut[T any](list []T, window Page) ([]T, Paging) {
	if window.Limit <= 0 {
		window.Limit = DefaultLimit
	}
	window = Page{Offset: min(max(window.Offset, 0), len(list)), Limit: min(window.Limit, MaxLimit)}
	part := list[window.Offset:min(len(list), window.Offset+window.Limit)]
	if part == nil {
		part = []T{}
	}
	return part, Paging{window, len(list)}
}

// Count is a value with the number of things that have it.
type Count struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}
