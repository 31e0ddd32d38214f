package engine

import (
	"conjure/search"
	"conjure/search/syzygy"
)

const (
	tablePathOption  = "SyzygyPath"
	probeDepthOption = "SyzygyProbeDepth"
	probeLimitOption = "SyzygyProbeLimit"
	fiftyMoveOption  = "Syzygy50MoveRule"
)

// Tables returns the endgame tables that the engine uses, or nil.
func (e *Engine) Tables() *syzygy.Tables { return e.tables }

// SetTables is like the option SyzygyPath, for tables that are open already and that other engines may share. nil takes them away.
func (e *Engine) SetTables(t *syzygy.Tables) {
	e.tables = t
	e.configure()
}

func (e *Engine) openTables(folders string) (err error) {
	var tables *syzygy.Tables
	if folders != "" && folders != emptyText {
		if tables, err = syzygy.Open(folders); err != nil {
			return err
		}
	}
	e.tables = tables
	return nil
}

func (e *Engine) tablebase() search.Tablebase {
	return search.Tablebase{
		Tables: e.tables, ProbeLimit: e.number(probeLimitOption), ProbeDepth: e.number(probeDepthOption), IgnoreFiftyMoveRule: !e.isOn(fiftyMoveOption),
	}
}
