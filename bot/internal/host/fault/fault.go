// Package fault makes a panic safe to log.
package fault

import (
	"fmt"
	"runtime"
	"strings"
)

// deepest is the most frames of a stack that are kept.
const deepest = 64

// FromPanic turns a recovered value into an error that names its type, and the
// functions and lines that led to it. Call it in the deferred function.
//
// The value and the stack's arguments are left out, since either can be a
// sealed order. Even the runtime's "index out of range [7]" can quote one.
func FromPanic(value any) error {
	var callers [deepest]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
	var stack strings.Builder
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Fprintf(&stack, "\n%s\n\t%s:%d", frame.Function, frame.File, frame.Line)
	}
	return fmt.Errorf("panic of type %T%s", value, &stack)
}
