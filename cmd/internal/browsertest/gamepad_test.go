//go:build linux

package browsertest

import "testing"

// The desktop's Ebitengine reads gamepads through the same code, and has no stand-in for one.
func TestSticksAndTriggersComeWithTheirDepth(t *testing.T) {
	p := openChromium(t).visit(serve(t, probeClient).page, `{
		const buttons = Array.from({length: 17}, (_, i) => ({value: {6: 0.25, 7: 0.5}[i] ?? 0, pressed: i == 6 || i == 7}))
		Navigator.prototype.getGamepads = () => [{index: 0, id: "pad", mapping: "standard", buttons, axes: [-0.1, 0.2, 0.3, -0.4]}]
	}`)
	const want = "LT 0.25; RT 0.50; Stick down 0.20; Stick left 0.10; Aim up 0.40; Aim right 0.30; "
	p.until(want, func() bool { return p.read().Pad == want })
}
