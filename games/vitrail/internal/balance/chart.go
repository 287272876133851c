package main

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// The chart's layout, in pixels.
const (
	chartWidth, headerHeight, rowHeight, footerHeight = 860, 84, 66, 34
	plotLeft, plotRight, bossGap                      = 150, 840, 18
	tallestBar                                        = rowHeight - 22
)

// chart has a row for each stage and a bar for each part of it, stacked by bot.
type chart struct {
	strings.Builder
	tallies      []tally
	stages, bots []string
	// stretches is the number of bars before the boss, and most the lives in the tallest bar.
	stretches, most int
}

// drawChart returns an SVG picture of where lives were lost.
func drawChart(tallies []tally) string {
	c := &chart{tallies: tallies, most: 1}
	for _, t := range tallies {
		c.stages, c.bots = appendNew(c.stages, t.stage), appendNew(c.bots, t.bot())
		c.stretches = max(c.stretches, len(t.stretches))
	}
	for _, stage := range c.stages {
		for bar := range c.bars() {
			_, total := c.stack(stage, bar)
			c.most = max(c.most, total)
		}
	}
	height := headerHeight + rowHeight*len(c.stages) + footerHeight
	c.line(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="13" fill="#24292f" role="img">`, chartWidth, height)
	c.line(`<title>Lives that bots lost in each part of each stage</title>`)
	c.line(`<rect width="%d" height="%d" rx="8" fill="#fff"/>`, chartWidth, height)
	c.drawHeader()
	c.line(`<rect x="%d" y="%d" width="%d" height="%d" rx="6" fill="#f3f0f7"/>`,
		c.barLeft(c.stretches)-6, headerHeight-6, tuning.Phases*c.pitch()+8, rowHeight*len(c.stages)+footerHeight-4)
	for row, stage := range c.stages {
		c.drawRow(stage, headerHeight+(row+1)*rowHeight-4)
	}
	c.drawAxis(height - footerHeight + 14)
	c.line(`</svg>`)
	return c.String()
}

func appendNew(list []string, name string) []string {
	if slices.Contains(list, name) {
		return list
	}
	return append(list, name)
}

func (c *chart) line(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func (c *chart) bars() int  { return c.stretches + tuning.Phases }
func (c *chart) pitch() int { return max((plotRight-plotLeft-bossGap)/c.bars(), 5) }

func (c *chart) barLeft(bar int) int {
	if bar >= c.stretches {
		return plotLeft + bar*c.pitch() + bossGap
	}
	return plotLeft + bar*c.pitch()
}

func botColour(bot int) string {
	colours := [...]string{"#3d9b7a", "#2b6cb0", "#d9962b", "#9b4d96", "#c2453d", "#6e7781"}
	return colours[bot%len(colours)]
}

// stack returns the lives that each bot lost in one part of a stage.
func (c *chart) stack(stage string, bar int) (lost []int, total int) {
	lost = make([]int, len(c.bots))
	for _, t := range c.tallies {
		lives := 0
		switch {
		case t.stage != stage:
		case bar >= c.stretches:
			lives = t.phases[bar-c.stretches].lost
		case bar < len(t.stretches):
			lives = t.stretches[bar].lost
		}
		lost[slices.Index(c.bots, t.bot())] += lives
		total += lives
	}
	return lost, total
}

func (c *chart) drawHeader() {
	c.line(`<text x="20" y="32" font-size="18" font-weight="600">Where bots lose their lives</text>`)
	c.line(`<text x="20" y="54" fill="#57606a">Lives lost in %d matches of each bot, for every %d seconds of a stage and each phase of its boss. A phase lasts longer.</text>`,
		c.tallies[0].seeds, stretchTicks/engine.TickRate)
	const legendPitch = 150
	for i, bot := range c.bots {
		x := plotRight - (len(c.bots)-i)*legendPitch + 20
		c.line(`<rect x="%d" y="21" width="12" height="12" rx="2" fill="%s"/><text x="%d" y="32">%s</text>`, x, botColour(i), x+17, html.EscapeString(bot))
	}
}

func (c *chart) drawRow(stage string, base int) {
	title := c.tallies[slices.IndexFunc(c.tallies, func(t tally) bool { return t.stage == stage })].title
	c.line(`<text x="20" y="%d" font-weight="600">%s</text>`, base-4, html.EscapeString(title))
	c.line(`<text x="20" y="%d" font-size="11" fill="#57606a">Stage %s</text>`, base-21, html.EscapeString(stage))
	c.line(`<path d="M20 %d.5H%d" stroke="#d0d7de"/>`, base, c.barLeft(c.bars())-4)
	width := c.pitch() - 4
	for bar := range c.bars() {
		lost, total := c.stack(stage, bar)
		top := float64(base)
		for bot, lives := range lost {
			height := float64(lives*tallestBar) / float64(c.most)
			top -= height
			if lives > 0 {
				c.line(`<rect x="%d" y="%.1f" width="%d" height="%.1f" fill="%s"/>`, c.barLeft(bar), top, width, height, botColour(bot))
			}
		}
		if total > 0 {
			c.line(`<text x="%d" y="%.1f" font-size="10" text-anchor="middle" fill="#57606a">%d</text>`, c.barLeft(bar)+width/2, top-3, total)
		}
	}
}

func (c *chart) drawAxis(y int) {
	const stretchesToALabel = 3
	for bar := 0; bar < c.stretches; bar += stretchesToALabel {
		c.line(`<text x="%d" y="%d" font-size="12" text-anchor="middle" fill="#57606a">%s</text>`, c.barLeft(bar)-2, y, stretchStart(bar))
	}
	c.line(`<text x="%d" y="%d" font-size="12" text-anchor="middle" fill="#57606a">Boss, by phase</text>`, c.barLeft(c.stretches)+tuning.Phases*c.pitch()/2-2, y)
}
