// Package host holds the services that work differently in a browser. The WebAssembly worker sets them before anything uses them.
package host

import "runtime"

// Yield lets other work, such as reading a request to stop, have the processor.
var Yield = runtime.Gosched

// File downloads a built-in network, bitbase or proof by its path on the static site. It is nil in the builds that embed those files.
var File func(path string) ([]byte, error)
