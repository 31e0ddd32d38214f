//go:build !site

package endgame

import _ "embed"

//go:embed bitbases.zip
var bitbases []byte

func shippedBitbases() ([]byte, error) { return bitbases, nil }
