package match

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// setup lists an engine's arguments without their folders, and the digests of its networks.
func (e *Engine) setup() (settings []string) {
	if len(e.Args) > 0 {
		words := []string{e.Name}
		for _, arg := range e.Args {
			words = append(words, "arg="+filepath.Base(arg))
		}
		settings = append(settings, strings.Join(words, " "))
	}
	networkOption := regexp.MustCompile(`(?i)evalfile|weights|nnue|network`)
	for _, option := range e.Options {
		path := option.Value
		if !filepath.IsAbs(path) {
			path = filepath.Join(e.Dir, path)
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && networkOption.MatchString(option.Name) {
			settings = append(settings, fmt.Sprintf("%s %s holds network %s", e.Name, option.Name, fileDigest(path)))
		}
	}
	return settings
}

func fileDigest(path string) string {
	hash := sha256.New()
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		_, err = io.Copy(hash, file)
	}
	if err != nil {
		return "unreadable"
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}
