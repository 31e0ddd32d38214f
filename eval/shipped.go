//go:build !site

package eval

import _ "embed" // for the networks

// These are the networks that networkFiles names. Each has beaten its game's handcrafted evaluation. An embed.FS would copy
// the file that is read, which for the largest takes a tenth of the time to start.
var (
	//go:embed networks/chess.nnue
	chessFile []byte
	//go:embed networks/creation.nnue
	creationFile []byte
	//go:embed networks/chessfree60.nnue
	free60File []byte
	//go:embed networks/chessfree60-6x6.nnue
	free60On6x6File []byte
	//go:embed networks/heaven.nnue
	heavenFile []byte
	//go:embed networks/heaven-b.nnue
	heavenBFile []byte
	//go:embed networks/crazyhouse.nnue
	crazyhouseFile []byte
	//go:embed networks/losalamos.nnue
	losAlamosFile []byte
)

// shippedFile returns a file of the folder networks, for reading only.
func shippedFile(name string) ([]byte, error) {
	return map[string][]byte{
		"chess.nnue": chessFile, "creation.nnue": creationFile,
		"chessfree60.nnue": free60File, "chessfree60-6x6.nnue": free60On6x6File,
		"heaven.nnue": heavenFile, "heaven-b.nnue": heavenBFile,
		"crazyhouse.nnue": crazyhouseFile, "losalamos.nnue": losAlamosFile,
	}[name], nil
}
