//go:build !site

package engine

import "embed"

// proofs holds the files that proofFiles names.
//
//go:embed proofs
var proofs embed.FS

func proofFile(name string) ([]byte, error) { return proofs.ReadFile("proofs/" + name) }
