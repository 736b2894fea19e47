package overlap

import (
	"encoding/binary"
	"math"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/skillatlas/skillatlas/index/cache"
)

// savedFields lists the fields of the results that are written to the cache file, which are all of the fields.
func (r *analysisResults) savedFields() []any {
	return []any{&r.overlaps, &r.families}
}

// EncodeMsgpack writes the results to a cache file.
func (r *analysisResults) EncodeMsgpack(e *msgpack.Encoder) error {
	return cache.EncodeFields(e, r.savedFields())
}

// DecodeMsgpack reads the results from a cache file.
func (r *analysisResults) DecodeMsgpack(d *msgpack.Decoder) error {
	return cache.DecodeFields(d, r.savedFields())
}

// savedFields lists the fields of the profile that are written to the cache file, which are all of the fields.
func (p *textProfile) savedFields() []any {
	return []any{&p.name, &p.wholeName, &p.listing, &p.disclaimed, &p.quotes, &p.isAlias, &p.body, &p.outline, &p.compounds}
}

// EncodeMsgpack writes the profile to a cache file.
func (p *textProfile) EncodeMsgpack(e *msgpack.Encoder) error {
	return cache.EncodeFields(e, p.savedFields())
}

// DecodeMsgpack reads the profile from a cache file.
func (p *textProfile) DecodeMsgpack(d *msgpack.Decoder) error {
	return cache.DecodeFields(d, p.savedFields())
}

// EncodeMsgpack writes the vector as eight bytes for each term, which is far quicker than a list of structs.
func (v *termVector) EncodeMsgpack(e *msgpack.Encoder) error {
	data := make([]byte, 0, 8*len(*v))
	for _, w := range *v {
		data = binary.LittleEndian.AppendUint64(data, uint64(w.term)<<32|uint64(math.Float32bits(w.weight)))
	}
	return e.EncodeBytes(data)
}

// DecodeMsgpack reads the vector from a cache file.
func (v *termVector) DecodeMsgpack(d *msgpack.Decoder) error {
	data, err := d.DecodeBytes()
	*v = make(termVector, len(data)/8)
	for i := range *v {
		packed := binary.LittleEndian.Uint64(data[8*i:])
		(*v)[i] = weightedTerm{stemHash(packed >> 32), math.Float32frombits(uint32(packed))}
	}
	return err
}
