package runner

import (
	"slices"
	"sync"
)

// job is the tests of one flow: one, or one a row.
type job struct {
	tests int
	// locks are held while a test runs.
	locks []string
	// startLocks, if set, returns those that a test also holds until it reports that it is ready.
	startLocks func() []string
	run        func(test, worker int, ready func())

	started int
}

// queue gives each free worker the first test whose locks are all free. A test takes
// its locks in one go or not at all, so there is no deadlock.
type queue struct {
	mu       sync.Mutex
	released *sync.Cond
	waiting  []*job
	held     map[string]bool
}

// runJobs returns when every test has run.
func runJobs(jobs []*job, workers int) {
	q := &queue{waiting: slices.Clone(jobs), held: map[string]bool{}}
	q.released = sync.NewCond(&q.mu)
	tests := 0
	for _, j := range jobs {
		tests += j.tests
	}
	var group sync.WaitGroup
	for worker := range min(max(workers, 1), tests) {
		group.Go(func() { q.work(worker) })
	}
	group.Wait()
}

func (q *queue) work(worker int) {
	for {
		j, test, startLocks := q.take()
		if j == nil {
			return
		}
		ready := sync.OnceFunc(func() { q.release(startLocks) })
		j.run(test, worker, ready)
		ready()
		q.release(j.locks)
	}
}

// take waits for a test that can run. It returns no job once all have been taken.
func (q *queue) take() (taken *job, test int, startLocks []string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting) > 0 {
		for i, j := range q.waiting {
			var extra []string
			if j.startLocks != nil {
				extra = slices.DeleteFunc(j.startLocks(), func(name string) bool { return slices.Contains(j.locks, name) })
			}
			needed := slices.Concat(j.locks, extra)
			if slices.ContainsFunc(needed, func(name string) bool { return q.held[name] }) {
				continue
			}
			for _, name := range needed {
				q.held[name] = true
			}
			if j.started++; j.started == j.tests {
				q.waiting = slices.Delete(q.waiting, i, i+1)
			}
			return j, j.started - 1, extra
		}
		q.released.Wait()
	}
	return nil, 0, nil
}

func (q *queue) release(locks []string) {
	if len(locks) == 0 {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, name := range locks {
		delete(q.held, name)
	}
	q.released.Broadcast()
}
