package audio

// Ceiling is the greatest amplitude that a [Mixer] puts out: 1 dB under full scale.
const Ceiling = 0.891

const (
	limiterTarget   = Ceiling - 0.001 // room for rounding in the gain's ramp
	limiterRecovery = 0.008           // of the way back to full gain in a block: about 170 ms in all
)

// limiter holds the sound back by one block, so that the gain is already down when a peak comes
// and no wave is ever flattened.
type limiter struct {
	held    block
	allowed float32 // the greatest gain that held can take
	gain    float32
}

func (l *limiter) limit(b *block) {
	allowed := limiterTarget / max(b.peak(), limiterTarget)
	gain := min(l.gain+(1-l.gain)*limiterRecovery, l.allowed, allowed)
	*b, l.held = l.held, *b
	b.scale(l.gain, gain)
	l.gain, l.allowed = gain, allowed
}
