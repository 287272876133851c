package audio

// RenderLive renders as an Output does.
func (m *Mixer) RenderLive(out []Frame) { m.render(out) }
