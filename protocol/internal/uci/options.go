package uci

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"conjure/internal/base/phrase"
	"conjure/internal/base/version"
	"conjure/protocol/internal/options"
	"conjure/protocol/internal/wire"
	"conjure/search/engine"
)

const (
	variantOption = "UCI_Variant"
	logOption     = "Debug Log File"
	wdlOption     = "UCI_ShowWDL"
	// maxOptionLength bounds the arguments of setoption, in bytes.
	maxOptionLength = 8 << 10
)

func (s *session) identify(command) {
	lines := []string{"id name " + version.Name, "id author the Conjure authors"}
	own := []engine.Option{{Name: wdlOption, Type: engine.Check, Default: "false"}, {Name: logOption, Type: engine.String}}
	for _, option := range append(options.List(), own...) {
		lines = append(lines, declareOption(option))
	}
	s.out.Print(append(lines, "uciok")...)
}

func declareOption(o engine.Option) string {
	line := fmt.Sprintf("option name %s type %s", o.Name, o.Type)
	switch {
	case o.Type == engine.Button:
		return line
	case o.Default == "":
		line += " default " + options.Empty
	default:
		line += " default " + o.Default
	}
	if o.Type == engine.Spin {
		line += fmt.Sprintf(" min %d max %d", o.Min, o.Max)
	}
	for _, choice := range o.Choices {
		line += " var " + choice
	}
	return line
}

func (s *session) setOption(c command) {
	name, value, err := readOption(c.args)
	switch {
	case err != nil:
	case strings.EqualFold(name, logOption):
		err = s.setLog(value)
	case strings.EqualFold(name, wdlOption):
		err = s.setWDL(value)
	case strings.EqualFold(name, variantOption):
		err = s.setVariant(value)
	default:
		err = options.Set(s.engine, name, value)
		if tables := s.engine.Tables(); err == nil && tables != nil && strings.EqualFold(name, options.SyzygyPath) {
			s.out.Printf("info string found %s", tables)
		}
	}
	if err != nil {
		s.complain(err)
	}
	s.idleSince = time.Now()
}

// readOption reads the arguments of setoption. Blanks within the value are
// kept, since it may be a path.
func readOption(args string) (name, value string, err error) {
	if len(args) > maxOptionLength {
		return "", "", fmt.Errorf("setoption: the name and value are longer than %d bytes", maxOptionLength)
	}
	first, rest := wire.CutWord(args)
	name, value, _ = cutKeyword(rest, "value")
	if keyword(first) != "name" || name == "" {
		return "", "", errors.New("setoption: expected name NAME value VALUE")
	}
	if len(value) >= 2 && value[0] == '"' && value[len(value)-1] == '"' {
		value = value[1 : len(value)-1]
	}
	if strings.EqualFold(value, options.Empty) {
		value = ""
	}
	return strings.Join(strings.Fields(name), " "), value, nil
}

func (s *session) setWDL(value string) error {
	on, err := strconv.ParseBool(strings.ToLower(value))
	if err != nil {
		return fmt.Errorf("%s takes true or false, not %s", wdlOption, phrase.Quote(value))
	}
	s.showsWDL = on
	return nil
}

func (s *session) setLog(path string) error {
	if path == "" {
		s.out.CloseLog()
		return nil
	}
	if err := s.out.OpenLog(path, errorLine); err != nil {
		return fmt.Errorf("%s: %w", logOption, err)
	}
	return nil
}

func (s *session) setVariant(name string) error {
	if err := s.engine.SetOption(variantOption, name); err != nil {
		return err
	}
	s.refusal = nil
	rules := s.engine.Variant().Rules()
	s.out.Printf("info string variant %s files %d ranks %d startpos %s",
		rules.Name(), rules.Geometry().Files(), rules.Geometry().Ranks(), rules.StartFEN())
	return nil
}
