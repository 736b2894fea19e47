package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"sync"
)

// batch is a git process that answers one request after another. It starts on first use, and is safe for concurrent use.
type batch struct {
	dir  string
	args []string

	mutex sync.Mutex
	cmd   *exec.Cmd
	in    io.WriteCloser
	out   *bufio.Reader
}

// ask sends a request, and lets read take the whole answer. After an error the next request gets a new process.
func (b *batch) ask(request string, read func(*bufio.Reader) error) (err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.cmd == nil {
		cmd := command{dir: b.dir}.prepare(context.Background(), b.args...)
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
		b.stop()
	}
	return err
}

// Close ends the process. A later request starts another.
func (b *batch) Close() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.stop()
}

func (b *batch) stop() {
	if b.cmd != nil {
		_, _ = b.in.Close(), b.cmd.Wait()
		b.cmd = nil
	}
}
