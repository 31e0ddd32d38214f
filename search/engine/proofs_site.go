//go:build site

package engine

import "conjure/internal/base/host"

// proofFile leaves the proofs out of the static site's program, so that a visitor loads one only to use it.
func proofFile(name string) ([]byte, error) { return host.File("proofs/" + name) }
