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

func (o *online) pushAccount() {
	o.pushProfile(o.Player().Name,
		menus.Button("Log out", o.logOut), menus.Button("Change the password", o.pushChangePassword), menus.Button("Delete the account", o.pushDeleteAccount))
}

// pushProfile shows a player's statistics and achievements, above any actions.
func (o *online) pushProfile(name string, actions ...ui.Widget) {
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
	p := o.pushPage(name, body)

	await(o, o.Profile(o.ctx, name), func(profile lobby.Profile, err error) {
		figures.Busy = false
		if err != nil {
			figures.Empty = wording.Sentence(err)
			return
		}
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
		var details []string
		for _, feat := range o.c.info.Achievements {
			title := ui.Cell{Text: cmp.Or(feat.Title, feat.Name), Tone: ui.Muted, Mark: o.c.UI.Theme.Muted.Fade(0.25)}
			state := "Not earned yet"
			if when, earned := profile.Achievements[feat.Name]; earned {
				title.Tone, title.Mark, state = ui.Plain, o.c.UI.Theme.Accent, when.Local().Format("Earned on 2 January 2006")
			}
			feats.Rows = append(feats.Rows, []ui.Cell{title, {Text: state, Tone: ui.Muted}})
			details = append(details, feat.Description)
		}
		if len(details) > 0 {
			p.Refresh = func() { detail.Text = details[feats.Selected] }
		}
	})
}

func (c *Screens) achievementTitles(names []string) string {
	var titles []string
	for _, feat := range c.info.Achievements {
		if slices.Contains(names, feat.Name) {
			titles = append(titles, cmp.Or(feat.Title, feat.Name))
		}
	}
	return strings.Join(titles, ", ")
}

func (o *online) pushChangePassword() {
	current, next := &ui.TextInput{Masked: true}, &ui.TextInput{Masked: true, Placeholder: "8 characters or more"}
	fields := []ui.Widget{menus.Labelled("Present password", current), menus.Labelled("New password", next)}
	o.c.pushForm("Change the password", "Change", fields, func(f *form, dialog *ui.Screen) {
		submit(o, f, "Changing…", o.ChangePassword(o.ctx, current.Text, next.Text), func(login lobby.Login) {
			if o.login.remembered() {
				o.login.remember(login.Token)
			}
			dialog.Close()
			o.c.UI.Toast("Your password has been changed.")
		})
	})
}

func (o *online) pushDeleteAccount() {
	password := &ui.TextInput{Masked: true}
	warning := &ui.Label{Text: "Your friends, messages and record on this server will be gone for good."}
	o.c.pushForm("Delete the account?", "Delete it", []ui.Widget{warning, menus.Labelled("Password", password)}, func(f *form, _ *ui.Screen) {
		submit(o, f, "Deleting…", o.DeleteAccount(o.ctx, password.Text), func(struct{}) {
			o.login.remember("")
			o.c.UI.Toast("Your account has been deleted.")
		})
	})
}
