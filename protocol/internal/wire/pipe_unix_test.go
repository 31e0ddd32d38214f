//go:build unix

package wire

import (
	"context"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// Standard input is such a file: closing it does not end a Read.
func TestServeContextLeavesAFileInBlockingMode(t *testing.T) {
	var ends [2]int
	require.NoError(t, unix.Pipe(ends[:]))
	in, client := os.NewFile(uintptr(ends[0]), "in"), os.NewFile(uintptr(ends[1]), "client")
	defer client.Close()
	_, err := client.WriteString("hello\n")
	require.NoError(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	listen := func(lines <-chan Line, out *Writer) {
		<-lines
		cancel()
		<-out.Broken()
	}
	require.ErrorIs(t, ServeContext(ctx, in, io.Discard, func(Line) FrontEnd { return listen }), context.Canceled)
}
