// Package host is what the program asks of the place where it runs, and gets for nothing
// from an operating system. In a browser, main replaces these before anything uses them.
package host

import "runtime"

// Yield lets other work, such as reading a request to stop, have the processor.
var Yield = runtime.Gosched

// Network returns a built-in network's file, in a build that does not hold them. It is nil in any other.
var Network func(name string) ([]byte, error)
