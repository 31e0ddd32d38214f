//go:build !site

package engine

import "embed"

// proofs holds those that the games' sheets name.
//
//go:embed proofs
var proofs embed.FS

func proofFile(name string) ([]byte, error) { return proofs.ReadFile("proofs/" + name) }
