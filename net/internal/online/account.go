package online

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

func pushAccount(c *connection) {
	pushProfile(c, c.Player().Name,
		menus.Button("Log out", func() { logOut(c) }),
		menus.Button("Change the password", func() { pushChangePassword(c) }),
		menus.Button("Delete the account", func() { pushDeleteAccount(c) }))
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
	current, next := &ui.TextInput{Kind: gfx.PasswordField, Masked: true}, &ui.TextInput{Kind: gfx.PasswordField, Masked: true, Placeholder: "8 characters or more"}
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
	password := &ui.TextInput{Kind: gfx.PasswordField, Masked: true}
	warning := &ui.Label{Text: "Your friends, messages and record on this server will be gone for good."}
	pushForm(c.Kit, "Delete the account?", "Delete it", []ui.Widget{warning, menus.Labelled("Password", password)}, func(f *form, _ *ui.Screen) {
		submit(c, f, "Deleting…", c.DeleteAccount(c.ctx, password.Text), func(struct{}) {
			c.ToastError(c.logins.replace(c.logins.token, ""))
			c.UI.Toast("Your account has been deleted.")
		})
	})
}
