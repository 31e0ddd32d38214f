//go:build site

package eval

import "conjure/internal/base/host"

// shippedFile leaves the networks out of the static site's program, so that a visitor loads only those of the games played.
func shippedFile(name string) ([]byte, error) { return host.File("networks/" + name) }
