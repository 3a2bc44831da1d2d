// Package shard splits a suite's tests among machines, and merges their results.
package shard

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/runner"
)

const maxShards = 10_000

// ErrNoScheduler is why "auto" means nothing outside a parallel job.
var ErrNoScheduler = errors.New("none of CI_NODE_INDEX (GitLab), CIRCLE_NODE_INDEX (CircleCI) and JOB_COMPLETION_INDEX (Kubernetes) is set; give I/N, such as 1/4")

// schedulers names each one's variables, and the number of its first job.
var schedulers = []struct {
	index, total string
	first        int
}{
	{"CI_NODE_INDEX", "CI_NODE_TOTAL", 1},
	{"CIRCLE_NODE_INDEX", "CIRCLE_NODE_TOTAL", 0},
	{"JOB_COMPLETION_INDEX", "", 0},
}

// Parse reads "I/N", "auto" or "auto/N".
func Parse(text string, env func(name string) string) (runner.Shard, error) {
	indexText, totalText, hasTotal := strings.Cut(text, "/")
	total, totalErr := strconv.Atoi(totalText)
	if indexText == "auto" && (!hasTotal || totalErr == nil && total > 0) {
		return detect(total, env)
	}
	index, indexErr := strconv.Atoi(indexText)
	if indexErr != nil || totalErr != nil {
		return runner.Shard{}, errors.New("it must be I/N, such as 1/4, or auto or auto/N")
	}
	return checked(index, total)
}

func checked(index, total int) (runner.Shard, error) {
	switch {
	case total < 1 || total > maxShards:
		return runner.Shard{}, fmt.Errorf("there must be from 1 to %d shards", maxShards)
	case index < 1 || index > total:
		return runner.Shard{}, fmt.Errorf("there is no shard %d; they count from 1 to %d", index, total)
	}
	return runner.Shard{Index: index, Total: total}, nil
}

// detect takes a total of 0 for one that was not given.
func detect(total int, env func(string) string) (runner.Shard, error) {
	for _, s := range schedulers {
		if env(s.index) == "" {
			continue
		}
		index, err := strconv.Atoi(env(s.index))
		if err != nil {
			return runner.Shard{}, fmt.Errorf("%s is %q, not a number", s.index, env(s.index))
		}
		if s.total == "" {
			if total == 0 {
				return runner.Shard{}, errors.New("a Kubernetes pod is not told how many there are; give auto/N, where N is the Job's completions")
			}
			return checked(index-s.first+1, total)
		}
		jobs, err := strconv.Atoi(env(s.total))
		if err != nil {
			return runner.Shard{}, fmt.Errorf("%s is %q, not a number", s.total, env(s.total))
		}
		if total != 0 && total != jobs {
			return runner.Shard{}, fmt.Errorf("%s is %d, not %d", s.total, jobs, total)
		}
		return checked(index-s.first+1, jobs)
	}
	// GitLab gives a job that is not parallel a total and no index.
	if env("CI_NODE_TOTAL") == "1" && total <= 1 {
		return checked(1, 1)
	}
	return runner.Shard{}, ErrNoScheduler
}
