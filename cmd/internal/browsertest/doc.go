// Package browsertest plays the browser client in Chromium and Firefox. Each runs in a real window on a virtual
// display, and gets real keys, clicks and pastes. Its remote protocol serves to open tabs and to read the page.
package browsertest
