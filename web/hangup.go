package web

import (
	"errors"
	"net"
	"os"
	"time"
)

// watchedConn can tell when its client hangs up during a request, which fasthttp does not.
type watchedConn struct {
	net.Conn
	// early holds the start of the next request, if watching came upon it.
	early []byte
}

func (c *watchedConn) Read(data []byte) (int, error) {
	if len(c.early) == 0 {
		return c.Conn.Read(data)
	}
	n := copy(data, c.early)
	c.early = c.early[n:]
	return n, nil
}

// onHangUp calls gone if the client leaves before stop is called. Nothing else may read until then.
func (c *watchedConn) onHangUp(gone func()) (stop func()) {
	done := make(chan struct{})
	_ = c.SetReadDeadline(time.Time{})
	go func() {
		defer close(done)
		next := make([]byte, 1)
		n, err := c.Conn.Read(next)
		if c.early = append(c.early, next[:n]...); err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			gone()
		}
	}()
	return func() {
		_ = c.SetReadDeadline(time.Unix(1, 0))
		<-done
		_ = c.SetReadDeadline(time.Now().Add(readTimeout))
	}
}
