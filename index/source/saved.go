package source

import (
	"github.com/vmihailenco/msgpack/v5"

	"github.com/skillatlas/skillatlas/index/cache"
)

// savedFields lists what the cache keeps of a Trace, which is every field.
func (t *Trace) savedFields() []any {
	return []any{&t.dir, &t.folders, &t.files, &t.failed, &t.realPaths}
}

// EncodeMsgpack writes the Trace to a cache file.
func (t *Trace) EncodeMsgpack(e *msgpack.Encoder) error {
	return cache.EncodeFields(e, t.savedFields())
}

// DecodeMsgpack reads the Trace from a cache file.
func (t *Trace) DecodeMsgpack(d *msgpack.Decoder) error {
	return cache.DecodeFields(d, t.savedFields())
}

// savedFields lists what the cache keeps of a listing, which is every field.
func (l *listing) savedFields() []any {
	return []any{&l.path, &l.stamp, &l.entries, &l.failure, &l.askedAll, &l.askedFolders, &l.askedNames, &l.askedEndings}
}

// EncodeMsgpack writes the listing to a cache file.
func (l *listing) EncodeMsgpack(e *msgpack.Encoder) error {
	return cache.EncodeFields(e, l.savedFields())
}

// DecodeMsgpack reads the listing from a cache file.
func (l *listing) DecodeMsgpack(d *msgpack.Decoder) error {
	return cache.DecodeFields(d, l.savedFields())
}

// savedFields lists what the cache keeps of a stamp, which is every field.
func (s *stamp) savedFields() []any {
	return []any{&s.size, &s.modified, &s.changed, &s.mode, &s.inode, &s.tooNew}
}

// EncodeMsgpack writes the stamp to a cache file.
func (s stamp) EncodeMsgpack(e *msgpack.Encoder) error { return cache.EncodeFields(e, s.savedFields()) }

// DecodeMsgpack reads the stamp from a cache file.
func (s *stamp) DecodeMsgpack(d *msgpack.Decoder) error {
	return cache.DecodeFields(d, s.savedFields())
}
