package index

import (
	"github.com/skillatlas/skillatlas/index/internal/ask/uses"
	"github.com/skillatlas/skillatlas/index/model"
)

// Usage describes the records that Options.Usage names. Without any it is nil.
func (s *Snapshot) Usage() *model.Usage { return uses.Summary(s.core()) }

// Use tells what those records say of an item.
func (s *Snapshot) Use(id string) model.ItemUse { return uses.Of(s.core(), id) }
