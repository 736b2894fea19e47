package web

import (
	"net"
	"slices"
	"time"
)

const (
	// stallTimeout is how long a client may take to read stallChunk bytes. Without a limit, a stalled response
	// would keep its snapshot in memory for ever.
	stallTimeout = 30 * time.Second
	stallChunk   = 64 << 10
)

// writeTimeoutListener closes the connections of clients that stop reading. It sets a deadline for each chunk,
// because one for the whole response would also cut off event streams and slow downloads.
type writeTimeoutListener struct{ net.Listener }

func (l writeTimeoutListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &disconnectAwareConn{Conn: writeTimeoutConn{conn}}, nil
}

type writeTimeoutConn struct{ net.Conn }

func (c writeTimeoutConn) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, stallChunk) {
		if err := c.SetWriteDeadline(time.Now().Add(stallTimeout)); err != nil {
			return written, err
		}
		n, err := c.Conn.Write(chunk)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}
