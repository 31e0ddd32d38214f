//go:build !unix || aix || solaris

package match

import "os"

// lock claims nothing on a system without advisory locks.
func lock(*os.File) error { return nil }
