package durable

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// binaryMagic begins the name of each of Conjure's binary formats, and so each such file.
const binaryMagic = "CONJ"

// Beginning returns the first bytes of a regular file, which are enough to recognise its format. For any other path it returns nil.
func Beginning(path string) []byte {
	const enough = 1024
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // reading a pipe would wait
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, enough)) // what cannot be read tells nothing
	return start
}

// Distinct returns an error if two of the paths lead to the same file. It ignores empty paths.
func Distinct(paths ...string) error {
	for i, path := range paths {
		for _, earlier := range paths[:i] {
			if path != "" && earlier != "" && areOneFile(path, earlier) {
				return fmt.Errorf("%s is given for two purposes", path)
			}
		}
	}
	return nil
}

func areOneFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if firstErr == nil && secondErr == nil && first.Mode().IsRegular() {
		return os.SameFile(first, second)
	}
	a, firstErr = filepath.Abs(a)
	b, secondErr = filepath.Abs(b)
	return firstErr == nil && secondErr == nil && a == b
}
