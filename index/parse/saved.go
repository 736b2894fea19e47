package parse

import (
	"github.com/vmihailenco/msgpack/v5"

	"github.com/skillatlas/skillatlas/index/cache"
)

// savedFields lists the fields of a Node that are written to the cache file, which are all of the fields.
func (n *Node) savedFields() []any {
	return []any{&n.Shape, &n.Key, &n.Line, &n.Quoted, &n.From, &n.To, &n.text, &n.children, &n.start, &n.end, &n.key, &n.comment, &n.aliased}
}

// EncodeMsgpack writes the Node to a cache file.
func (n *Node) EncodeMsgpack(e *msgpack.Encoder) error { return cache.EncodeFields(e, n.savedFields()) }

// DecodeMsgpack reads the Node from a cache file.
func (n *Node) DecodeMsgpack(d *msgpack.Decoder) error { return cache.DecodeFields(d, n.savedFields()) }
