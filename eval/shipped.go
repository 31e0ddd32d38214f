//go:build !site

package eval

import "embed"

// shipped holds the networks that networkFiles names. Each has beaten its
// game's handcrafted evaluation.
//
//go:embed networks
var shipped embed.FS

func shippedFile(name string) ([]byte, error) { return shipped.ReadFile("networks/" + name) }
