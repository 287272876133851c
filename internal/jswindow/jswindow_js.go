// Package jswindow calls the objects of a browser's window, any of which a page may be forbidden to touch.
package jswindow

import (
	"fmt"
	"syscall/js"
)

// Call calls a method of one of the window's objects, such as localStorage. It returns an exception as a [js.Error].
func Call(object, method string, args ...any) (result js.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if thrown, ok := cause.(error); ok {
				err = thrown
			} else {
				err = fmt.Errorf("%s.%s: %v", object, method, cause)
			}
		}
	}()
	// Through Reflect, since an exception in a plain Get would end the program.
	return js.Global().Get("Reflect").Call("get", js.Global(), object).Call(method, args...), nil
}
