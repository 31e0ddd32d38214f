//go:build !linux

package uciclient

import (
	"io"
	"os"
)

// quiet returns the pipe as it is: only Linux has a cheaper way to use one.
func quiet(pipe *os.File) io.ReadWriter { return pipe }
