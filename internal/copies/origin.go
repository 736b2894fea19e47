package copies

import (
	"errors"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
)

// State says how a copy stands to its upstream.
type State string

// The states of a copy.
const (
	Current State = "current" // it has the upstream's files
	Behind  State = "behind"  // it has the files of an earlier commit
	Edited  State = "edited"  // it has edits of its own, and may also lack commits
	Unknown State = "unknown" // Origin.Reason says why
)

// Origin tells where a copy came from, and what it lacks.
type Origin struct {
	Copy *model.Item
	// Upstream is nil if it is unknown.
	Upstream *model.Item
	State    State
	// Reason is a sentence that says why the state is unknown, or why a copy is behind by no commit.
	Reason string
	// Base is the upstream's commit that the copy came from. Its Hash is empty if that is unknown.
	Base git.Commit
	// Estimated is true if Base is only the nearest version, since the copy never had exactly its files.
	Estimated bool
	// Lacks lists the upstream's later commits to the item, the newest first.
	Lacks []git.Commit

	base, copyNow, upstreamNow *version
	history                    *git.History
}

// OriginOf finds the origin of the item with an id. upstream names the repository to take for the upstream, and may be empty.
// It reports false for an item that has no copies, or is itself the upstream. The first call for a commit waits for git.
func OriginOf(s *index.Snapshot, id, upstream string) (Origin, bool) {
	if lineage, at := lineageOf(s, id, upstream); at >= 0 {
		return lineage.Copies[at], true
	}
	return Origin{}, false
}

// BaseFiles returns the upstream's files at Base, by their paths within the item's folder. The item's own file has the key "".
// Files that the audience may not see are left out. The bytes are as committed, for merging: mask them before showing them.
func (o Origin) BaseFiles() (map[string][]byte, error) {
	if o.base == nil {
		return nil, errors.New("the commit that the copy came from is unknown")
	}
	objects := o.history.Objects()
	defer objects.Close()
	files := map[string][]byte{}
	for name, file := range o.base.files {
		err := objects.Read([]string{file.object}, maxFileSize, func(_ string, data []byte, size int64) {
			if size <= maxFileSize {
				files[name] = data
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// place finds the version of the upstream that a copy came from.
func place(copied, upstream *member) Origin {
	o := Origin{Copy: copied.item, Upstream: upstream.item, State: Unknown, history: upstream.history}
	o.copyNow, o.upstreamNow = copied.now, upstream.now
	past := upstream.past
	switch exact := upstream.newestLike(copied.now); {
	case copied.now == nil || upstream.now == nil:
		o.Reason = "Its files or the upstream's cannot be read."
	case copied.now.id == upstream.now.id:
		if o.State = Current; exact >= 0 {
			o.base, o.Base = past[exact], o.history.Commit(past[exact].at)
		}
		return o
	case len(past) == 0:
		o.Reason = "The upstream has no history here. Give a full clone of it as a source."
	case exact >= 0:
		o.State, o.base = Behind, past[exact]
	case !upstream.resembles(copied, sharedByCopies):
		o.Reason = "It is not close to any version of the upstream."
	default:
		// A copy that once had exactly the files of a version came from that version, unless it took in a later one since.
		had := -1
		for i := 0; i < len(copied.past) && had < 0; i++ {
			had = upstream.newestLike(copied.past[i])
		}
		if had >= 0 {
			past = past[:had+1]
		}
		at, _ := nearest(copied.now, past)
		if upstream.history.Shallow && at == len(upstream.past)-1 && had < 0 {
			o.Reason = "It may be older than the upstream's history, which is cut short. Give a full clone of that as a source."
			break
		}
		o.State, o.base, o.Estimated = Edited, past[at], at != had
	}
	if o.base == nil {
		return o
	}
	o.Base = o.history.Commit(o.base.at)
	held := o.history.Ancestors(o.base.at)
	for _, v := range upstream.past {
		if !held[v.at] {
			o.Lacks = append(o.Lacks, o.history.Commit(v.at))
		}
	}
	if o.State == Behind && len(o.Lacks) == 0 {
		o.Reason = "The upstream has changes that are not committed."
	}
	return o
}
