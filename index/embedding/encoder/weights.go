package encoder

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"unsafe"

	"github.com/edsrzf/mmap-go"
	"github.com/nlpodyssey/safetensors"
)

func mapFile(path string) (mmap.MMap, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return mmap.Map(file, mmap.RDONLY, 0)
}

// readNetwork gives a network whose weights point into data.
func readNetwork(data []byte, c config) (*network, error) {
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return nil, errors.New("it is a Git LFS pointer, not the weights; run git lfs pull in that folder")
	}
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, fmt.Errorf("damaged or incomplete: %w", err)
	}
	t := tensors{file: file}
	n := &network{
		config:        c,
		words:         t.floats("embeddings.word_embeddings.weight", c.Words, c.Width),
		positions:     t.floats("embeddings.position_embeddings.weight", c.Positions, c.Width),
		segments:      t.floats("embeddings.token_type_embeddings.weight", c.Segments, c.Width),
		embeddingNorm: t.norm("embeddings.LayerNorm", c),
	}
	for i := 0; i < c.Layers && t.err == nil; i++ {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		n.layers = append(n.layers, layer{
			query:           t.linear(at+"attention.self.query", c.Width, c.Width),
			key:             t.linear(at+"attention.self.key", c.Width, c.Width),
			value:           t.linear(at+"attention.self.value", c.Width, c.Width),
			attentionOutput: t.linear(at+"attention.output.dense", c.Width, c.Width),
			attentionNorm:   t.norm(at+"attention.output.LayerNorm", c),
			intermediate:    t.linear(at+"intermediate.dense", c.Inner, c.Width),
			output:          t.linear(at+"output.dense", c.Width, c.Inner),
			outputNorm:      t.norm(at+"output.LayerNorm", c),
		})
	}
	n.workspaces.New = func() any { return newWorkspace(c) }
	return n, t.err
}

// tensors reads tensors from a file by name, and remembers the first error.
type tensors struct {
	file safetensors.SafeTensors
	err  error
}

func (t *tensors) linear(name string, outputs, inputs int) linear {
	return linear{weights: t.floats(name+".weight", outputs, inputs), bias: t.floats(name+".bias", outputs), inputs: inputs}
}

func (t *tensors) norm(name string, c config) layerNorm {
	return layerNorm{gain: t.floats(name+".weight", c.Width), bias: t.floats(name+".bias", c.Width), epsilon: c.Epsilon}
}

func (t *tensors) floats(name string, shape ...int) []float32 {
	tensor, found := t.file.Tensor(name)
	switch {
	case t.err != nil:
	case !found:
		t.err = fmt.Errorf("the tensor %s is missing", name)
	case tensor.DType() != safetensors.F32:
		t.err = fmt.Errorf("the tensor %s is of type %s, and only F32 is supported", name, tensor.DType())
	case !slices.EqualFunc(tensor.Shape(), shape, func(has uint64, want int) bool { return has == uint64(want) }):
		t.err = fmt.Errorf("the tensor %s has the shape %v, but %s says %v", name, tensor.Shape(), configFile, shape)
	default:
		// The format is little-endian, as are the processors that releases are built for.
		return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(tensor.Data()))), len(tensor.Data())/4)
	}
	return nil
}
