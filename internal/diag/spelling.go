package diag

import (
	"fmt"
	"strings"
	"unicode"
)

// Nearest returns the candidate that word is most likely a slip for, or "". Case and separators do
// not count, and of equally near candidates the first in the alphabet wins.
func Nearest(word string, candidates []string) string {
	typed := letters(word)
	if len(typed) == 0 || len(typed) > 100 {
		return ""
	}
	best, bestDistance := "", min(len(typed)/3, 2)+1
	for _, candidate := range candidates {
		other := letters(candidate)
		if len(other) > len(typed)+2 || len(other) < len(typed)-2 {
			continue
		}
		if d := distance(typed, other); d < bestDistance || d == bestDistance && candidate < best {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// Suggest returns the question that offers the nearest candidate, or otherwise if none is near.
func Suggest(word string, candidates []string, otherwise string) string {
	if near := Nearest(word, candidates); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return otherwise
}

// Choices joins words as "a, b or c".
func Choices(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

func letters(word string) []rune {
	var kept []rune
	for _, r := range word {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			kept = append(kept, unicode.ToLower(r))
		}
	}
	return kept
}

// distance counts the insertions, deletions, replacements and swaps of neighbours from a to b.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, row[j]+1, previous[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Plural returns a count with its noun, as in "1 row" and "2 rows".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
