package source

import (
	"fmt"
	"os"
	"path/filepath"
)

// HomeName is the repository name of the home folder.
const HomeName = "~"

// Home locates the personal extensions: a folder to read, and within it the
// folder that Claude Code keeps its configuration in.
func Home() (dir, configDir string, err error) {
	dir, err = os.UserHomeDir()
	moved := os.Getenv("CLAUDE_CONFIG_DIR")
	if moved == "" {
		return dir, ".claude", err
	}
	if moved, err = filepath.Abs(moved); err == nil {
		_, err = os.ReadDir(moved)
	}
	if err != nil {
		return "", "", fmt.Errorf("CLAUDE_CONFIG_DIR: %w", err)
	}
	// Read from the whole home folder, and not only from the configuration folder, so that symbolic links into a dotfiles
	// folder can be followed.
	if relative, err := filepath.Rel(dir, moved); err == nil && filepath.IsLocal(relative) {
		return dir, filepath.ToSlash(relative), nil
	}
	return moved, ".", nil
}
