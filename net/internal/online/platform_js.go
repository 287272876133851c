package online

import "syscall/js"

// pageServer returns the address of the only server that a browser can reach.
func pageServer() string { return js.Global().Get("location").Get("host").String() }
