package engine

import "conjure/eval"

const (
	networkOption  = "Use NNUE"
	evalFileOption = "EvalFile"
	// emptyText is how UCI writes an empty text.
	emptyText = "<empty>"
)

// newEvaluator picks the first that applies of the user's network, the built-in
// one and the handcrafted evaluation.
func (e *Engine) newEvaluator() eval.Evaluator {
	rules := e.rules
	if e.isOn(networkOption) {
		if e.network != nil {
			if evaluator := e.network.Evaluator(rules); evaluator != nil {
				return evaluator
			}
		}
		if network := eval.BuiltInNetwork(rules); network != nil {
			return network.Evaluator(rules)
		}
	}
	return eval.Handcrafted(rules)
}

// resetSearcher makes the searcher discard what it has learnt with another variant or evaluation. It creates new
// evaluators when it next needs them.
func (e *Engine) resetSearcher() {
	e.searcher.SetVariant(e.rules, e.newEvaluator, &e.parameters)
}

func (e *Engine) switchEvaluation(string) error {
	e.resetSearcher()
	return nil
}

func (e *Engine) setEvalFile(path string) (err error) {
	var network *eval.Network
	if path != "" && path != emptyText {
		if network, err = eval.LoadNetwork(e.rules, path); err != nil {
			return err
		}
	}
	e.network = network
	e.resetSearcher()
	return nil
}
