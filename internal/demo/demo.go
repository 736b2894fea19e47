// Package demo holds the example repositories behind "serve --demo": the
// monorepo of an online shop, and its payments service.
package demo

import (
	_ "embed"
	"fmt"
	"path/filepath"

	"github.com/skillatlas/skillatlas/index/disk"
)

var (
	//go:embed storefront.txtar
	storefront string
	//go:embed storefront-packages.txtar
	storefrontPackages string
	//go:embed storefront-verdicts.txtar
	storefrontVerdicts string
	//go:embed storefront-tests.txtar
	storefrontTests string
	//go:embed payments-service.txtar
	paymentsService string
)

// Extract writes the example repositories below dir and returns their folders.
func Extract(dir string) (sources []string, err error) {
	for _, repo := range []struct{ name, archive string }{
		{"storefront", storefront + storefrontPackages + storefrontTests + storefrontVerdicts},
		{"payments-service", paymentsService},
	} {
		source := filepath.Join(dir, repo.name)
		if err := disk.ExtractTxtar(source, repo.archive); err != nil {
			return nil, fmt.Errorf("write the demo: %w", err)
		}
		sources = append(sources, source)
	}
	return sources, nil
}
