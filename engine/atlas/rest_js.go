package atlas

import "syscall/js"

// rest lets the browser draw a frame that is due, which it does only while every goroutine waits. It waits for a
// message to itself, since a browser makes the shortest sleep last 4 ms.
func rest() {
	woken := make(chan struct{})
	wake := js.FuncOf(func(js.Value, []js.Value) any {
		close(woken)
		return nil
	})
	defer wake.Release()
	channel := js.Global().Get("MessageChannel").New()
	port := channel.Get("port1")
	defer port.Call("close")
	port.Set("onmessage", wake)
	channel.Get("port2").Call("postMessage", nil)
	<-woken
}
