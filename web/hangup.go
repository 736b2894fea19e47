package web

import (
	"errors"
	"net"
	"os"
	"time"
)

// hangUpConn can tell when its client hangs up during a request, which fasthttp itself cannot.
type hangUpConn struct {
	net.Conn
	// early holds the first byte of the client's next request, if onHangUp happened to read it.
	early []byte
}

func (c *hangUpConn) Read(data []byte) (int, error) {
	if len(c.early) == 0 {
		return c.Conn.Read(data)
	}
	n := copy(data, c.early)
	c.early = c.early[n:]
	return n, nil
}

// onHangUp calls gone if the client disconnects before stop is called. Nothing else may read from the connection until then.
func (c *hangUpConn) onHangUp(gone func()) (stop func()) {
	done := make(chan struct{})
	_ = c.SetReadDeadline(time.Time{})
	go func() {
		defer close(done)
		next := make([]byte, 1)
		n, err := c.Conn.Read(next)
		c.early = append(c.early, next[:n]...)
		if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			gone()
		}
	}()
	return func() {
		_ = c.SetReadDeadline(time.Unix(1, 0))
		<-done
		_ = c.SetReadDeadline(time.Now().Add(readTimeout))
	}
}
