package web

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestAResponseEndsOnlyIfItsClientStopsReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const chunks = 5
		server, client := net.Pipe()
		go func() {
			for range chunks {
				time.Sleep(stallTimeout - time.Second)
				_, _ = io.CopyN(io.Discard, client, stallChunk)
			}
		}()
		written, err := writeTimeoutConn{server}.Write(make([]byte, (chunks+1)*stallChunk))
		if written != chunks*stallChunk || !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("wrote %d bytes, then: %v", written, err)
		}
	})
}
