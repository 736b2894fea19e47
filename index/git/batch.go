package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"sync"
)

// batchProcess is a git process that answers one request after another. It starts on first use, and is safe for concurrent use.
type batchProcess struct {
	dir  string
	args []string

	mutex sync.Mutex
	cmd   *exec.Cmd
	in    io.WriteCloser
	out   *bufio.Reader
}

// sendRequest writes a request to the git process, and calls read, which must consume the whole answer. After an error the next
// request starts a new process.
func (b *batchProcess) sendRequest(request string, read func(*bufio.Reader) error) (err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.cmd == nil {
		cmd := gitRunner{dir: b.dir}.buildCommand(context.Background(), b.args...)
		cmd.Env = append(cmd.Env, "GIT_FLUSH=1")
		in, inErr := cmd.StdinPipe()
		out, outErr := cmd.StdoutPipe()
		if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
			return err
		}
		b.cmd, b.in, b.out = cmd, in, bufio.NewReader(out)
	}
	// Git stops reading a long request while its answers are unread, so writing and reading go on at the same time.
	// A failed write shows as a failed read.
	var writing sync.WaitGroup
	defer writing.Wait()
	in := b.in
	writing.Go(func() { _, _ = io.WriteString(in, request) })
	if err = read(b.out); err != nil {
		b.stopProcess()
	}
	return err
}

// Close ends the git process. A later request starts a new process.
func (b *batchProcess) Close() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.stopProcess()
}

func (b *batchProcess) stopProcess() {
	if b.cmd != nil {
		_, _ = b.in.Close(), b.cmd.Wait()
		b.cmd = nil
	}
}
