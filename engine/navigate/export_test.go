package navigate

// Searches counts the searches that g has run.
func (g *Grid[V]) Searches() int { return g.level.searcher.searches }

// KeptFlows counts the flow fields that g holds.
func (g *Grid[V]) KeptFlows() int { return len(g.level.flows.items) }
