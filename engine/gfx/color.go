package gfx

// Color has premultiplied components from 0 to 1. With an alpha of 0 it adds light instead of covering, so glows
// and sprites share a draw call.
type Color struct{ R, G, B, A float32 }

// RGB returns the opaque colour written as 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{float32(hex>>16&0xff) / 255, float32(hex>>8&0xff) / 255, float32(hex&0xff) / 255, 1}
}

// White returns the colour that leaves a texture as it is.
func White() Color { return Color{1, 1, 1, 1} }

// Fade returns c with its opacity multiplied by amount.
func (c Color) Fade(amount float32) Color {
	return Color{c.R * amount, c.G * amount, c.B * amount, c.A * amount}
}

// Shade returns c with its brightness multiplied by amount, and its opacity kept.
func (c Color) Shade(amount float32) Color {
	return Color{min(c.R*amount, 1), min(c.G*amount, 1), min(c.B*amount, 1), c.A}
}

// Light returns c as light, which is added to what lies beneath.
func (c Color) Light() Color { return Color{c.R, c.G, c.B, 0} }

// Mix returns the colour that lies the share t of the way from c to other.
func (c Color) Mix(other Color, t float32) Color {
	return Color{c.R + (other.R-c.R)*t, c.G + (other.G-c.G)*t, c.B + (other.B-c.B)*t, c.A + (other.A-c.A)*t}
}
