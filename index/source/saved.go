package source

import (
	"github.com/vmihailenco/msgpack/v5"

	"github.com/skillatlas/skillatlas/index/cache"
)

// savedFields lists the fields of a Trace that are written to the cache file, which are all of the fields.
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

// savedFields lists the fields of a folder listing that are written to the cache file, which are all of the fields.
func (l *folderListing) savedFields() []any {
	return []any{&l.path, &l.stamp, &l.entries, &l.failure, &l.askedAll, &l.askedFolders, &l.askedNames, &l.askedEndings}
}

// EncodeMsgpack writes the listing to a cache file.
func (l *folderListing) EncodeMsgpack(e *msgpack.Encoder) error {
	return cache.EncodeFields(e, l.savedFields())
}

// DecodeMsgpack reads the listing from a cache file.
func (l *folderListing) DecodeMsgpack(d *msgpack.Decoder) error {
	return cache.DecodeFields(d, l.savedFields())
}

// savedFields lists the fields of a file's metadata that are written to the cache file, which are all of the fields.
func (s *fileStamp) savedFields() []any {
	return []any{&s.size, &s.modified, &s.changed, &s.mode, &s.inode, &s.tooNew}
}

// EncodeMsgpack writes the stamp to a cache file.
func (s fileStamp) EncodeMsgpack(e *msgpack.Encoder) error {
	return cache.EncodeFields(e, s.savedFields())
}

// DecodeMsgpack reads the stamp from a cache file.
func (s *fileStamp) DecodeMsgpack(d *msgpack.Decoder) error {
	return cache.DecodeFields(d, s.savedFields())
}
