package machine

import "golang.org/x/sys/unix"

// mayUse reports whether the process may run on a CPU. A container can be tied to some.
func mayUse(cpu int) bool {
	var allowed unix.CPUSet
	return unix.SchedGetaffinity(0, &allowed) == nil && allowed.IsSet(cpu)
}
