package encoder

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	modulesFile = "modules.json"
	poolingFile = "1_Pooling/config.json"
)

// checkPooling refuses a model whose configuration asks for anything but mean pooling. Such a model
// would run without an error, but give wrong vectors.
func checkPooling(dir string) error {
	var modules []struct{ Type string }
	if err := readJSON(filepath.Join(dir, modulesFile), &modules); err != nil && !errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s: %w", modulesFile, err)
	}
	for _, module := range modules {
		switch name := module.Type[strings.LastIndexByte(module.Type, '.')+1:]; name {
		case "Transformer", "Pooling", "Normalize":
		default:
			return fmt.Errorf("%s: the module %q is not supported", modulesFile, name)
		}
	}
	var pooling map[string]any
	if err := readJSON(filepath.Join(dir, poolingFile), &pooling); err != nil && !errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s: %w", poolingFile, err)
	}
	for key, value := range pooling {
		if key == "pooling_mode" && value != "mean" ||
			strings.HasPrefix(key, "pooling_mode_") && key != "pooling_mode_mean_tokens" && value == true {
			return fmt.Errorf("%s: %q: %v is not supported, only mean pooling", poolingFile, key, value)
		}
	}
	return nil
}
