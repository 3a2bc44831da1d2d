module github.com/flowctl/flowctl/bench

go 1.26.0

ignore node_modules
