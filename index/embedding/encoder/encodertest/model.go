// Package encodertest makes a tiny model, so that tests need no download.
package encodertest

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/nlpodyssey/safetensors"
)

const width, inner, heads, layers, positions = 64, 96, 2, 2, 128

type jsonObject = map[string]any

// Model writes a model with seeded weights and returns its folder. It knows no meanings: its tokens are
// runs of up to three Latin letters with a random vector each, so texts that share words come out close.
func Model(t testing.TB) string {
	t.Helper()
	dir, vocab := t.TempDir(), buildVocabulary()
	write := func(name string, data []byte, err error) {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := json.Marshal(jsonObject{
		"model_type": "bert", "hidden_act": "gelu", "hidden_size": width, "intermediate_size": inner, "num_attention_heads": heads,
		"num_hidden_layers": layers, "max_position_embeddings": positions, "vocab_size": len(vocab),
	})
	write("config.json", data, err)
	data, err = json.Marshal(buildTokenizerJSON(vocab))
	write("tokenizer.json", data, err)
	data, err = json.Marshal(jsonObject{"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "[UNK]"})
	write("tokenizer_config.json", data, err)
	data, err = safetensors.Serialize(generateWeights(t, len(vocab)), map[string]string{"format": "pt"})
	write("model.safetensors", data, err)
	return dir
}

func buildVocabulary() map[string]int {
	vocab := map[string]int{"[UNK]": 0, "[CLS]": 1, "[SEP]": 2}
	add := func(piece string) { vocab[piece] = len(vocab) }
	const letters = "abcdefghijklmnopqrstuvwxyz"
	for _, a := range letters + "0123456789" {
		add(string(a))
		add("##" + string(a))
	}
	for _, a := range letters {
		for _, b := range letters {
			add(string(a) + string(b))
			add("##" + string(a) + string(b))
		}
		for _, b := range "aeiou" {
			for _, c := range letters {
				add(string(a) + string(b) + string(c))
			}
		}
	}
	return vocab
}

// buildTokenizerJSON has every field that sentence-transformers needs to read the model too.
func buildTokenizerJSON(vocab map[string]int) jsonObject {
	var added []jsonObject
	specials := jsonObject{}
	for _, token := range []string{"[UNK]", "[CLS]", "[SEP]"} {
		added = append(added, jsonObject{
			"id": vocab[token], "content": token, "special": true, "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
		})
		specials[token] = jsonObject{"id": token, "ids": []int{vocab[token]}, "tokens": []string{token}}
	}
	step := func(kind, id string) jsonObject { return jsonObject{kind: jsonObject{"id": id, "type_id": 0}} }
	template := []jsonObject{step("SpecialToken", "[CLS]"), step("Sequence", "A"), step("SpecialToken", "[SEP]")}
	return jsonObject{
		"added_tokens":   added,
		"normalizer":     jsonObject{"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
		"pre_tokenizer":  jsonObject{"type": "BertPreTokenizer"},
		"post_processor": jsonObject{"type": "TemplateProcessing", "single": template, "pair": template, "special_tokens": specials},
		"model": jsonObject{
			"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": vocab,
		},
	}
}

func generateWeights(t testing.TB, words int) map[string]safetensors.TensorView {
	random := rand.New(rand.NewPCG(1, 2))
	all := map[string]safetensors.TensorView{}
	add := func(name string, mean, spread float64, shape ...uint64) {
		size := uint64(1)
		for _, side := range shape {
			size *= side
		}
		data := make([]byte, 0, 4*size)
		for range size {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(mean+spread*random.NormFloat64())))
		}
		var err error
		if all[name], err = safetensors.NewTensorView(safetensors.F32, shape, data); err != nil {
			t.Fatal(err)
		}
	}
	linear := func(name string, spread float64, outputs, inputs uint64) {
		add(name+".weight", 0, spread, outputs, inputs)
		add(name+".bias", 0, 0.01, outputs)
	}
	norm := func(name string) {
		add(name+".weight", 1, 0.05, width)
		add(name+".bias", 0, 0.01, width)
	}
	add("embeddings.word_embeddings.weight", 0, 1, uint64(words), width)
	add("embeddings.position_embeddings.weight", 0, 0.05, positions, width)
	add("embeddings.token_type_embeddings.weight", 0, 0.01, 2, width)
	norm("embeddings.LayerNorm")
	for i := range layers {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		linear(at+"attention.self.query", 0.15, width, width)
		linear(at+"attention.self.key", 0.15, width, width)
		linear(at+"attention.self.value", 0.1, width, width)
		linear(at+"attention.output.dense", 0.02, width, width)
		norm(at + "attention.output.LayerNorm")
		linear(at+"intermediate.dense", 0.1, inner, width)
		linear(at+"output.dense", 0.02, width, inner)
		norm(at + "output.LayerNorm")
	}
	return all
}
