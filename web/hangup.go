package web

import (
	"errors"
	"net"
	"os"
	"time"
)

// disconnectAwareConn can tell when its client hangs up during a request, which fasthttp itself cannot.
type disconnectAwareConn struct {
	net.Conn
	// early holds the first byte of the client's next request, if onDisconnect read that byte while waiting for the connection to close.
	early []byte
}

func (c *disconnectAwareConn) Read(data []byte) (int, error) {
	if len(c.early) == 0 {
		return c.Conn.Read(data)
	}
	n := copy(data, c.early)
	c.early = c.early[n:]
	return n, nil
}

// onDisconnect calls the function gone if the client disconnects before the returned function stop is called. Nothing else may read from
// the connection until stop is called.
func (c *disconnectAwareConn) onDisconnect(gone func()) (stop func()) {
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
