package machine

import (
	"math"
	"runtime"
	"testing"
	"testing/fstest"
	"time"
)

func TestAContainersLimitsNarrowTheRoom(t *testing.T) {
	host := Room{Idle: 60, CPUs: 64, Memory: 9000}
	type files = map[string]string
	for name, test := range map[string]struct {
		own           string
		files, change files
		want          Room
	}{
		"no groups": {want: host},
		"no limits": {"0::/", files{"cpu.max": "max 100000", "memory.max": "max", "cpu.stat": "usage_usec 5"}, nil, host},
		"version 2": {
			"0::/",
			files{"cpu.max": "200000 100000", "cpu.stat": "usage_usec 1000000\nuser_usec 7", "memory.max": "1000", "memory.current": "900", "memory.stat": "active_file 1\ninactive_file 300"},
			files{"cpu.stat": "usage_usec 2500000"},
			Room{0.5, 2, 400},
		},
		"a limit above its own group": {
			"0::/pod/box",
			files{"pod/box/cpu.max": "max 100000", "pod/cpu.max": "50000 100000", "pod/cpu.stat": "usage_usec 1"},
			files{"pod/cpu.stat": "usage_usec 700000"},
			Room{0, 0.5, 9000},
		},
		"version 1, with its own group mounted as the root": {
			"5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n3:pids:/docker/1",
			files{
				"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000", "cpuacct/cpuacct.usage": "1000000000",
				"memory/memory.limit_in_bytes": "1000", "memory/memory.usage_in_bytes": "900", "memory/memory.stat": "total_inactive_file 50",
			},
			files{"cpuacct/cpuacct.usage": "2000000000"},
			Room{2, 3, 150},
		},
		"version 1 with no quota":   {"4:cpu:/", files{"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, nil, host},
		"usage that cannot be read": {"0::/", files{"cpu.max": "200000 100000"}, nil, Room{0, 2, 9000}},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(test.own)}}
		write := func(files files) {
			for file, text := range files {
				root["sys/fs/cgroup/"+file] = &fstest.MapFile{Data: []byte(text + "\n")}
			}
		}
		write(test.files)
		all := controlGroups(root)
		before := all.usage()
		write(test.change)
		got := all.narrow(host, before, time.Second)
		if got.Idle = math.Round(got.Idle*100) / 100; got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func TestThisMachineIsMeasured(t *testing.T) {
	room := Measure(t.Context(), 50*time.Millisecond)
	if room.CPUs <= 0 || room.CPUs > float64(runtime.NumCPU()) || room.Idle < 0 || room.Idle > room.CPUs || room.Memory <= 0 {
		t.Errorf("got %+v", room)
	}
}
