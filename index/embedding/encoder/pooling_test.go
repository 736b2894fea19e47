package encoder

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/embedding/encoder/encodertest"
)

func TestAFolderOfAnotherKindIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{poolingFile, `{"pooling_mode_mean_tokens": true, "pooling_mode_cls_token": false}`, "<nil>"},
		{poolingFile, `{"pooling_mode_cls_token": true}`, "only mean pooling"},
		{poolingFile, `{"pooling_mode": "cls"}`, "only mean pooling"},
		{modulesFile, `[{"type": "sentence_transformers.models.Normalize"}]`, "<nil>"},
		{modulesFile, `[{"type": "sentence_transformers.models.Dense"}]`, `"Dense" is not supported`},
		{weightsFile, "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
		{tokenizerFile, "{}", "no vocabulary"},
	} {
		dir := encodertest.Model(t)
		path := filepath.Join(dir, c.file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(c.text), 0o600)); err != nil {
			t.Fatal(err)
		}
		e, err := Open(dir)
		if err == nil {
			err = e.Close()
		}
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: want %q, got %v", c.text, c.want, err)
		}
	}
}
