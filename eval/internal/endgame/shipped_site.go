//go:build site

package endgame

import "conjure/internal/base/host"

// shippedBitbases leaves the file out of the static site's program, so that the page need not wait for it.
func shippedBitbases() ([]byte, error) { return host.File("endings/" + BitbaseFile) }
