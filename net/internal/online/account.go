package online

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
	"github.com/mullion/mullion/net/lobby"
)

func pushAccount(c *connection) {
	pushProfile(c, c.Player().Name,
		menus.Button("Log out", func() { logOut(c) }),
		menus.Button("Change the password", func() { pushChangePassword(c) }),
		menus.Button("Delete the account", func() { pushDeleteAccount(c) }))
}

// pushProfile shows a player's statistics and achievements, above any actions.
func pushProfile(c *connection, name string, actions ...ui.Widget) {
	figures := ui.Grow(&ui.List{Columns: []ui.ListColumn{{}, {Width: 240, Align: gfx.Right}}, Empty: "Fetching the record…", Busy: true})
	figures.Disabled = true
	feats := ui.Grow(&ui.List{Columns: []ui.ListColumn{{Width: 320}, {}}, Empty: "This game has no achievements."})
	detail := ui.Height(68, ui.Note(""))
	columns := ui.Grow(ui.Row(
		ui.Width(580, ui.Panel(menus.Subheading("Record"), figures)), ui.Panel(menus.Subheading("Achievements"), feats, detail)))
	row := ui.Row(actions...)
	columns.Gap, row.Hidden = menus.PanelGap, len(actions) == 0
	body := ui.Column(columns, row)
	body.Gap = menus.PanelGap
	p := c.pushPage(name, body)

	var details []string
	show := func(profile lobby.Profile, err error) {
		figures.Busy = false
		if err != nil {
			figures.Empty = wording.Sentence(err)
			return
		}
		figures.Rows, feats.Rows, details = nil, nil, nil
		for _, line := range [][2]string{
			{"Matches", wording.Figure(profile.Matches)},
			{"Cleared", wording.Figure(profile.Cleared)},
			{"Best score", wording.Figure(profile.BestScore)},
			{"Total score", wording.Figure(profile.TotalScore)},
			{"Kills", wording.Figure(profile.Kills)},
			{"Times hit", wording.Figure(profile.Hits)},
			{"Time played", wording.ClockTime(time.Duration(profile.Ticks) * time.Second / engine.TickRate)},
		} {
			figures.Rows = append(figures.Rows, []ui.Cell{{Text: line[0], Tone: ui.Muted}, {Text: line[1]}})
		}
		for _, feat := range c.info.Achievements {
			title := ui.Cell{Text: cmp.Or(feat.Title, feat.Name), Tone: ui.Muted, Mark: c.UI.Theme.Muted.Fade(0.25)}
			state := "Not earned yet"
			if when, earned := profile.Achievements[feat.Name]; earned {
				title.Tone, title.Mark, state = ui.Plain, c.UI.Theme.Accent, when.Local().Format("Earned on 2 January 2006")
			}
			feats.Rows = append(feats.Rows, []ui.Cell{title, {Text: state, Tone: ui.Muted}})
			details = append(details, feat.Description)
		}
	}
	p.fetchWhenConnected(func() { await(c, c.Profile(c.ctx, name), show) })
	p.everyFrame(func() {
		if feats.Selected < len(details) {
			detail.Text = details[feats.Selected]
		}
	})
}

func logOut(c *connection) {
	c.ToastError(c.logins.replace(c.logins.token, ""))
	send(c, c.Logout(c.ctx))
}

func achievementTitles(info engine.Info, names []string) string {
	var titles []string
	for _, feat := range info.Achievements {
		if slices.Contains(names, feat.Name) {
			titles = append(titles, cmp.Or(feat.Title, feat.Name))
		}
	}
	return strings.Join(titles, ", ")
}

func pushChangePassword(c *connection) {
	current, next := &ui.TextInput{Masked: true}, &ui.TextInput{Masked: true, Placeholder: "8 characters or more"}
	fields := []ui.Widget{menus.Labelled("Present password", current), menus.Labelled("New password", next), revealToggle(current, next)}
	pushForm(c.Kit, "Change the password", "Change", fields, func(f *form, dialog *ui.Screen) {
		submit(c, f, "Changing…", c.ChangePassword(c.ctx, current.Text, next.Text), func(login lobby.Login) {
			c.ToastError(c.logins.replace(c.logins.token, login.Token))
			dialog.Close()
			c.UI.Toast("Your password has been changed.")
		})
	})
}

func pushDeleteAccount(c *connection) {
	password := &ui.TextInput{Masked: true}
	warning := &ui.Label{Text: "Your friends, messages and record on this server will be gone for good."}
	pushForm(c.Kit, "Delete the account?", "Delete it", []ui.Widget{warning, menus.Labelled("Password", password)}, func(f *form, _ *ui.Screen) {
		submit(c, f, "Deleting…", c.DeleteAccount(c.ctx, password.Text), func(struct{}) {
			c.ToastError(c.logins.replace(c.logins.token, ""))
			c.UI.Toast("Your account has been deleted.")
		})
	})
}
