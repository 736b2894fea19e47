package link

import (
	"maps"
	"net/url"
	"strconv"

	"github.com/skillatlas/skillatlas/internal/atlas"
)

// Atlas returns the URL of the overview with the map that a query asks for. What has its default value is left out.
func Atlas(q atlas.Query) string {
	values := url.Values{"only": q.Only}
	maps.Copy(values, q.Filters)
	set := func(key, value, usual string) {
		if value != "" && value != usual {
			values.Set(key, value)
		}
	}
	set("q", q.Text, "")
	set("size", string(q.Size), string(atlas.ByCount))
	set("colour", string(q.Colour), string(atlas.ByKind))
	set("from", strconv.Itoa(q.From), "0")
	set("to", strconv.Itoa(q.To), "0")
	if set("part", q.Part, ""); q.Part == "" {
		set("in", q.Repo, "")
	}
	maps.DeleteFunc(values, func(_ string, list []string) bool { return len(list) == 0 })
	return With(OverviewPage, values)
}
