package e2e

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/web/pages"
)

// variants are the addresses of pages with query parameters that change how they look.
var variants = strings.Fields(`/browse?q=release&kind=skill /browse?q=zzzz /?size=tokens&colour=health /?q=release&colour=owner /?in=storefront&colour=age /flows/map?view=list
	/overlaps?level=near /overlaps?relation=wrapper /overlaps/responds?q=what+time+is+it
	/new?draft=review+code&name=help /new/guide?answers=nn /new/guide?answers=nnyy /health/loads?kind=agent
	/health/loads?folder=packages/api/src
	/health/assistants?state=drifted /changes?base=main&head=office-hours&only=remarks /changes?repo=payments-service
	/overlaps/triggers?result=fail&basis=routed /plan?type=boundary /plan?type=retire`)

// addresses returns one address for each route of the dashboard that the served sources have data for.
func (p *page) addresses() (all []string) {
	snapshot, _, _ := p.live.State()
	for _, listed := range pages.All() {
		if addresses := listed.Addresses(snapshot); len(addresses) > 0 && !listed.Fragment {
			all = append(all, addresses[0])
		}
	}
	return all
}

// demoAddresses adds the variants, the demo's richest pages, and an item of each kind.
func (p *page) demoAddresses() []string {
	command, skill := p.item("ship-feature"), p.item("release-notes-formatter")
	all := slices.Concat(p.addresses(), variants, []string{
		command + "/flow", command + "/flow?view=sequence", command + "/flow?view=list", skill + "/anatomy", skill + "/impact",
		skill + "/impact?to=another-name",
		"/health/fix?manual=time-skill", "/health/fix?merge=a11y-audit&into=accessibility-check",
		"/compare?id=" + path.Base(command) + "&id=" + path.Base(p.item("feature-flags")),
	})
	snapshot, _, _ := p.live.State()
	seen := map[model.Kind]bool{}
	for _, item := range snapshot.Items {
		if !seen[item.Kind] {
			seen[item.Kind], all = true, append(all, "/item/"+item.ID)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
