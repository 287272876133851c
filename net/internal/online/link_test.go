package online

import "testing"

func TestEveryFormOfInvitationIsRead(t *testing.T) {
	direct := link{address: "192.168.1.20:4242", code: "K7QF2M"}
	page := link{address: "192.168.1.20", page: "http://192.168.1.20:8080/", code: "K7QF2M"}
	for text, want := range map[string]link{
		"192.168.1.20:4242":                                   {address: "192.168.1.20:4242"},
		"192.168.1.20:4242/":                                  {address: "192.168.1.20:4242"},
		"192.168.1.20:4242/K7QF2M":                            direct,
		" 192.168.1.20:4242 / K7QF2M/ \r\n":                   direct,
		"“192.168.1.20:4242/K7QF2M”.":                         direct,
		"\ufeff192.168.1.20:4242/K7QF2M\u00a0":                direct,
		"[::1]:4242/k7qf2m":                                   {address: "[::1]:4242", code: "k7qf2m"},
		"http://192.168.1.20:8080/?room=K7QF2M":               page,
		"http://192.168.1.20:8080?room=K7QF2M/":               page,
		"<HTTP://192.168.1.20:8080/?ROOM=K7QF2M>":             page,
		"192.168.1.20:8080/?room=K7QF2M":                      page,
		"http://192.168.1.20:8080/?name=A/B&room=K7QF2M%20#x": page,
		"https://example.org/game/?room=K7QF2M":               {address: "example.org", page: "https://example.org/game/", code: "K7QF2M"},
		"http://[::1]:8080/?room=K7QF2M":                      {address: "::1", page: "http://[::1]:8080/", code: "K7QF2M"},
	} {
		if got, err := parseLink(text); err != nil || got != want {
			t.Errorf("parseLink(%q) = %+v, %v; want %+v", text, got, err, want)
		}
		if got := roomCode(text); want.code != "" && got != want.code {
			t.Errorf("roomCode(%q) = %q, want %q", text, got, want.code)
		}
	}
	for _, text := range []string{"K7QF2M", " K7QF2M. ", "?room=K7QF2M", "/K7QF2M/"} {
		if got := roomCode(text); got != "K7QF2M" {
			t.Errorf("roomCode(%q) = %q", text, got)
		}
	}
	for _, text := range []string{"ftp://example.org/?room=K7QF2M", "?room=K7QF2M", "http://bad host/"} {
		if got, err := parseLink(text); err == nil {
			t.Errorf("parseLink(%q) = %+v, want an error", text, got)
		}
	}
}
