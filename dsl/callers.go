package dsl

import (
	"os"
	"reflect"
	"runtime"
	"strings"

	"github.com/flowctl/flowctl/schema"
)

var ownPrefix = reflect.TypeFor[Page]().PkgPath() + "."

// stack starts with the frame of its caller's caller. Reading it on failure spares every passing call the cost of a Helper.
func stack() (all []runtime.Frame) {
	var counters [64]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(3, counters[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		all = append(all, frame)
	}
	return all
}

func isOwn(frame runtime.Frame) bool { return strings.HasPrefix(frame.Function, ownPrefix) }

// framesToCaller counts the frames of this package, from its own caller's up.
func framesToCaller() int {
	frames := stack()
	for count, frame := range frames {
		if strings.HasPrefix(frame.Function, ginkgoPrefix) {
			return count - 1 // The spec is one of DescribeFlows, and has no caller.
		} else if !isOwn(frame) {
			return count
		}
	}
	return len(frames) - 1
}

// callers returns the frames of the user's own code, the innermost first.
func callers() (frames []runtime.Frame) {
	for _, frame := range stack() {
		if pkg, _, _ := strings.Cut(frame.Function, "."); !isOwn(frame) && !strings.HasPrefix(frame.Function, "github.com/onsi/") &&
			pkg != "testing" && pkg != "runtime" && pkg != "reflect" && pkg != "sync" {
			frames = append(frames, frame)
		}
	}
	return frames
}

// caller is empty in a clean-up that this package registered.
func caller() schema.Position {
	if frames := callers(); len(frames) > 0 {
		return schema.Position{File: frames[0].File, Line: frames[0].Line}
	}
	return schema.Position{}
}

// calledMethod returns the name of the call that the user made, such as Click.
func calledMethod() (name string) {
	for _, frame := range stack() {
		if !isOwn(frame) {
			break
		}
		name = strings.TrimSuffix(frame.Function[strings.LastIndex(frame.Function, ".")+1:], "-fm")
	}
	return name
}

func withSource(place schema.Position) schema.Position {
	source, _ := os.ReadFile(place.File) // A test binary may run far from its source.
	if lines := strings.Split(string(source), "\n"); place.Line > 0 && place.Line <= len(lines) {
		place.Source = strings.TrimSpace(lines[place.Line-1])
	}
	return place
}
