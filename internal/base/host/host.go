// Package host is what the program asks of the place where it runs, and gets for nothing
// from an operating system. In a browser, main replaces these before anything uses them.
package host

import "runtime"

// Yield lets other work, such as reading a request to stop, have the processor.
var Yield = runtime.Gosched

// File returns a built-in network or proof by its path on the static site, in a build that does not hold them. It is nil in any other.
var File func(path string) ([]byte, error)
