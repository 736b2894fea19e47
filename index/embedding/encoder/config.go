package encoder

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// modelConfig holds the dimensions of the neural network, as read from the model's config.json.
type modelConfig struct {
	Type       string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Placement  string  `json:"position_embedding_type"`
	Width      int     `json:"hidden_size"`
	Inner      int     `json:"intermediate_size"`
	Heads      int     `json:"num_attention_heads"`
	Layers     int     `json:"num_hidden_layers"`
	Words      int     `json:"vocab_size"`
	Positions  int     `json:"max_position_embeddings"`
	Segments   int     `json:"type_vocab_size"`
	Epsilon    float64 `json:"layer_norm_eps"`
}

func readConfig(path string) (modelConfig, error) {
	c := modelConfig{Activation: "gelu", Placement: "absolute", Segments: 2, Epsilon: 1e-12}
	if err := readJSON(path, &c); err != nil {
		return c, err
	}
	switch {
	case c.Type != "bert":
		return c, fmt.Errorf("model_type %q is not supported, only \"bert\"", c.Type)
	case c.Activation != "gelu":
		return c, fmt.Errorf("hidden_act %q is not supported, only \"gelu\"", c.Activation)
	case c.Placement != "absolute":
		return c, fmt.Errorf("position_embedding_type %q is not supported, only \"absolute\"", c.Placement)
	case min(c.Width, c.Inner, c.Heads, c.Layers, c.Words, c.Segments) <= 0 || c.Epsilon <= 0:
		return c, errors.New("a size is missing or not positive")
	case c.Width%c.Heads != 0:
		return c, fmt.Errorf("%d attention heads do not divide a hidden_size of %d", c.Heads, c.Width)
	case c.Positions < maxTokens:
		return c, fmt.Errorf("max_position_embeddings is %d, and %d are needed", c.Positions, maxTokens)
	}
	return c, nil
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("damaged or of an unsupported form: %w", err)
	}
	return nil
}
