package axe

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/fileio/download"
	"github.com/flowctl/flowctl/internal/secret"
)

const (
	publicRegistry = "https://registry.npmjs.org"
	stall          = 30 * time.Second
)

// Install puts the pinned version in the user's cache, unless it is there, and returns its path. out gets progress.
func Install(ctx context.Context, out io.Writer) (string, error) {
	path, err := cachePath()
	if err != nil {
		return "", errors.New("there is no user cache folder to install into; set HOME")
	}
	if _, damaged := Source(path, ""); damaged == nil {
		return path, nil
	}
	url := strings.TrimRight(registry(), "/") + "/axe-core/-/axe-core-" + Version + ".tgz"
	_, _ = fmt.Fprintf(out, "Downloading axe-core %s from %s\n", Version, secret.HideUserInfo(url))
	if err := install(ctx, url, integrity, path); err != nil {
		return "", fmt.Errorf("cannot install axe-core: %s\nflowctl also finds the one that `npm install --save-dev axe-core` gets",
			strings.ReplaceAll(err.Error(), url, secret.HideUserInfo(url)))
	}
	return path, nil
}

func install(ctx context.Context, url, checksum, path string) error {
	var archive bytes.Buffer
	if err := download.To(ctx, &archive, url, maxBytes, stall); err != nil {
		return err
	}
	if sum := sha512.Sum512(archive.Bytes()); "sha512-"+base64.StdEncoding.EncodeToString(sum[:]) != checksum {
		return fmt.Errorf("%s does not have the checksum of axe-core %s", url, Version)
	}
	unzipped, err := gzip.NewReader(&archive)
	if err != nil {
		return err
	}
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if err != nil {
			return fmt.Errorf("looking for %s in the package: %w", script, err)
		}
		if header.Name != "package/"+script {
			continue
		}
		source, err := io.ReadAll(files)
		if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
			return err
		}
		return fileio.Write(path, source)
	}
}

// registry is npm's: from the environment, the nearest .npmrc that names one, or the user's.
func registry() string {
	named := cmp.Or(os.Getenv("npm_config_registry"), os.Getenv("NPM_CONFIG_REGISTRY"))
	dir, _ := os.Getwd()
	for below := ""; named == "" && dir != below; below, dir = dir, filepath.Dir(dir) {
		named = registryIn(filepath.Join(dir, ".npmrc"))
	}
	home, _ := os.UserHomeDir()
	users := cmp.Or(os.Getenv("npm_config_userconfig"), os.Getenv("NPM_CONFIG_USERCONFIG"), filepath.Join(home, ".npmrc"))
	return cmp.Or(named, registryIn(users), publicRegistry)
}

func registryIn(npmrc string) string {
	text, _ := fileio.ReadSource(npmrc) // Most folders have none.
	lines := regexp.MustCompile(`(?m)^[ \t]*registry[ \t]*=[ \t]*["']?([^\s"']+)`).FindAllSubmatch(text, -1)
	if lines == nil {
		return ""
	}
	return regexp.MustCompile(`\$\{\w+\}`).ReplaceAllStringFunc(string(lines[len(lines)-1][1]), os.ExpandEnv)
}
