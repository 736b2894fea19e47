package flow

import "github.com/skillatlas/skillatlas/index/model"

// markCycleClosingArrows marks the arrow that closes each cycle: the one that comes back to
// the cycle's member nearest the root.
func markCycleClosingArrows(arrows []Arrow, distance map[string]int) {
	hops := func(id string) int { return max(distance[id], -distance[id]) }
	next := map[string][]*Arrow{}
	var candidates []*Arrow
	for i := range arrows {
		arrow := &arrows[i]
		if arrow.Count > 0 || !runsOrLoadsTarget(&arrow.Evidence) {
			continue
		}
		next[arrow.Evidence.From] = append(next[arrow.Evidence.From], arrow)
		if arrow.Evidence.Type != model.Preload && distance[arrow.To] <= distance[arrow.From] {
			candidates = append(candidates, arrow)
		}
	}
	for _, arrow := range candidates {
		nearest := min(hops(arrow.From), hops(arrow.To))
		seen := map[string]bool{arrow.Evidence.To: true}
		for queue := []string{arrow.Evidence.To}; len(queue) > 0; queue = queue[1:] {
			for _, step := range next[queue[0]] {
				if to := step.Evidence.To; !seen[to] && hops(step.To) >= nearest {
					seen[to], queue = true, append(queue, to)
				}
			}
		}
		arrow.Cycle = seen[arrow.Evidence.From]
	}
}
