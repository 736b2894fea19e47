// Package encoder runs a BERT sentence model, such as all-MiniLM-L6-v2, on the CPU and without cgo.
package encoder

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/edsrzf/mmap-go"
	"github.com/tphakala/simd/f32"
)

const (
	configFile    = "config.json"
	tokenizerFile = "tokenizer.json"
	weightsFile   = "model.safetensors"

	maxTokens = 128
	// algorithmVersion is part of the digest. Raise it when a change to this package makes the same model give different vectors.
	algorithmVersion = "1"
)

// Files names what a model's folder must hold.
var Files = []string{configFile, tokenizerFile, weightsFile}

// Encoder turns texts into vectors. It is safe for concurrent use.
type Encoder struct {
	tokenizer *tokenizer
	network   *bertNetwork
	digest    string

	inUse  sync.RWMutex
	mapped mmap.MMap // nil once closed
}

// Open reads the model in a folder.
func Open(dir string) (*Encoder, error) {
	e := new(Encoder)
	if err := e.loadModel(dir); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the model in %s: %w", dir, err), e.Close())
	}
	return e, nil
}

func (e *Encoder) loadModel(dir string) (err error) {
	if e.digest, err = hashModelFiles(dir); err != nil {
		return err
	}
	shape, err := readConfig(filepath.Join(dir, configFile))
	if err != nil {
		return fmt.Errorf("%s: %w", configFile, err)
	}
	if err := checkPooling(dir); err != nil {
		return err
	}
	if e.tokenizer, err = readTokenizer(filepath.Join(dir, tokenizerFile), shape.Words); err != nil {
		return fmt.Errorf("%s: %w", tokenizerFile, err)
	}
	if e.mapped, err = memoryMapFile(filepath.Join(dir, weightsFile)); err != nil {
		return fmt.Errorf("%s: %w", weightsFile, err)
	}
	if e.network, err = readNetwork(e.mapped, shape); err != nil {
		return fmt.Errorf("%s: %w", weightsFile, err)
	}
	if f32.MaxAbs(e.Encode("a trial")) == 0 {
		return errors.New("it is damaged: a trial text got no vector")
	}
	return nil
}

// hashModelFiles hashes the model's files. It reads them as streams, since reading the mapped weights would load all of them into memory.
func hashModelFiles(dir string) (string, error) {
	hash := xxhash.New()
	_, _ = hash.WriteString(algorithmVersion)
	for _, name := range Files {
		file, err := os.Open(filepath.Join(dir, name))
		if errors.Is(err, os.ErrNotExist) {
			return "", fmt.Errorf("%s is missing", name)
		} else if err != nil {
			return "", err
		}
		size, err := io.Copy(hash, file)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", err
		} else if size == 0 {
			return "", fmt.Errorf("%s is empty", name)
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}

// Encode returns the mean of the final states of a text's first 128 tokens, scaled to unit length. It uses one core. After
// Close, or if the model's file is damaged, it returns a vector of zeros, which is similar to nothing.
func (e *Encoder) Encode(text string) (vector []float32) {
	vector = make([]float32, e.Dimensions())
	e.inUse.RLock()
	defer e.inUse.RUnlock()
	if e.mapped == nil {
		return vector
	}
	// Reading a mapped file that has since been cut short would end the process.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			clear(vector)
		}
	}()
	e.network.sumFinalHiddenStates(vector, e.tokenizer.tokenIDs(text))
	if length := math.Sqrt(float64(f32.SumOfSquares(vector))); length > 0 && !math.IsInf(length, 0) {
		f32.Scale(vector, vector, float32(1/length))
	} else {
		clear(vector)
	}
	return vector
}

// Dimensions is the length of every vector.
func (e *Encoder) Dimensions() int { return e.network.Width }

// Digest identifies the model's contents, for the keys of caches.
func (e *Encoder) Digest() string { return e.digest }

// Close waits for running calls of Encode, and then releases the weights.
func (e *Encoder) Close() error {
	e.inUse.Lock()
	defer e.inUse.Unlock()
	if e.mapped == nil {
		return nil
	}
	return e.mapped.Unmap()
}
