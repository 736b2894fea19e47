package web

import (
	"net"
	"slices"
	"time"
)

const (
	// stallTimeout is how long a client may take over stallChunk bytes. A response that waits holds its snapshot in memory.
	stallTimeout = 30 * time.Second
	stallChunk   = 64 << 10
)

// impatientListener ends the connections of clients that stop reading. A deadline
// for the whole response would also end event streams and slow downloads.
type impatientListener struct{ net.Listener }

func (l impatientListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &watchedConn{Conn: impatientConn{conn}}, nil
}

type impatientConn struct{ net.Conn }

func (c impatientConn) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, stallChunk) {
		if err := c.SetWriteDeadline(time.Now().Add(stallTimeout)); err != nil {
			return written, err
		}
		n, err := c.Conn.Write(chunk)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
