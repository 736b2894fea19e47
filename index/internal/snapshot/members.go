package snapshot

import "github.com/skillatlas/skillatlas/index/model"

// CopyInherited gives each context of a new snapshot all its members in one
// list, as programs written against the first release expect.
func (s *Snapshot) CopyInherited() {
	for i, shared := range s.Contexts {
		whole := *shared
		whole.Members, whole.Inherited = make([]model.Member, 0, len(shared.Members)), nil
		for member := range shared.All() {
			whole.Members = append(whole.Members, *member)
		}
		s.Contexts[i], s.contexts[whole.ID] = &whole, &whole
	}
}
