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

	"github.com/skillatlas/skillatlas/index/embedding/encoder/matrix"
)

func memoryMapFile(path string) (mmap.MMap, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return mmap.Map(file, mmap.RDONLY, 0)
}

// readNetwork builds the network from the bytes of a weights file. The weights point into data and are not copied.
func readNetwork(data []byte, c modelConfig) (*bertNetwork, error) {
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return nil, errors.New("it is a Git LFS pointer, not the weights; run git lfs pull in that folder")
	}
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, fmt.Errorf("damaged or incomplete: %w", err)
	}
	t := tensorReader{file: file}
	n := &bertNetwork{
		modelConfig:   c,
		words:         t.readMatrix("embeddings.word_embeddings.weight", c.Words, c.Width),
		positions:     t.readMatrix("embeddings.position_embeddings.weight", c.Positions, c.Width),
		segments:      t.readMatrix("embeddings.token_type_embeddings.weight", c.Segments, c.Width),
		embeddingNorm: t.readLayerNorm("embeddings.LayerNorm", c),
	}
	for i := 0; i < c.Layers && t.err == nil; i++ {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		n.layers = append(n.layers, transformerLayer{
			query:           t.readLinearLayer(at+"attention.self.query", c.Width, c.Width),
			key:             t.readLinearLayer(at+"attention.self.key", c.Width, c.Width),
			value:           t.readLinearLayer(at+"attention.self.value", c.Width, c.Width),
			attentionOutput: t.readLinearLayer(at+"attention.output.dense", c.Width, c.Width),
			attentionNorm:   t.readLayerNorm(at+"attention.output.LayerNorm", c),
			intermediate:    t.readLinearLayer(at+"intermediate.dense", c.Inner, c.Width),
			output:          t.readLinearLayer(at+"output.dense", c.Width, c.Inner),
			outputNorm:      t.readLayerNorm(at+"output.LayerNorm", c),
		})
	}
	n.workspaces.New = func() any { return newEncodingBuffers(c) }
	return n, t.err
}

// tensorReader reads tensors from a file by name, and remembers the first error.
type tensorReader struct {
	file safetensors.SafeTensors
	err  error
}

func (t *tensorReader) readLinearLayer(name string, outputs, inputs int) linearLayer {
	return linearLayer{weights: t.readMatrix(name+".weight", outputs, inputs), bias: t.readFloats(name+".bias", outputs)}
}

func (t *tensorReader) readLayerNorm(name string, c modelConfig) layerNorm {
	return layerNorm{gain: t.readFloats(name+".weight", c.Width), bias: t.readFloats(name+".bias", c.Width), epsilon: c.Epsilon}
}

func (t *tensorReader) readMatrix(name string, rows, columns int) matrix.Matrix {
	values := t.readFloats(name, rows, columns)
	if t.err != nil {
		return matrix.Matrix{}
	}
	return matrix.New(values, rows, columns)
}

func (t *tensorReader) readFloats(name string, shape ...int) []float32 {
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
