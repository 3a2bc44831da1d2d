package runner

import (
	"context"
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
	mu      sync.Mutex
	changed *sync.Cond
	waiting []*job
	held    map[string]bool
	// workers is how many may take a test, and running how many have one.
	workers, running int
}

// runJobs returns when every test has run.
func runJobs(jobs []*job, c crew) {
	c.least = max(c.least, 1)
	q := &queue{waiting: slices.Clone(jobs), held: map[string]bool{}, workers: c.least}
	q.changed = sync.NewCond(&q.mu)
	tests := 0
	for _, j := range jobs {
		tests += j.tests
	}
	c.most = min(max(c.most, c.least), tests)
	if c.most > c.least {
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		go q.pace(ctx, c)
	}
	var group sync.WaitGroup
	for worker := range c.most {
		group.Go(func() { q.work(worker) })
	}
	group.Wait()
}

func (q *queue) work(worker int) {
	for {
		j, test, startLocks := q.take(worker)
		if j == nil {
			return
		}
		ready := sync.OnceFunc(func() { q.release(startLocks, 0) })
		j.run(test, worker, ready)
		ready()
		q.release(j.locks, 1)
	}
}

// take waits for a test that can run. It returns no job once all have been taken.
func (q *queue) take(worker int) (taken *job, test int, startLocks []string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting) > 0 {
		for i, j := range q.waiting {
			if worker >= q.workers {
				break
			}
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
			q.running++
			return j, j.started - 1, extra
		}
		q.changed.Wait()
	}
	return nil, 0, nil
}

func (q *queue) release(locks []string, endedTests int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running -= endedTests
	for _, name := range locks {
		delete(q.held, name)
	}
	q.changed.Broadcast()
}
