package diagram

import (
	"context"
	"io"

	"github.com/skillatlas/skillatlas/internal/flow"
)

// Format is a file format to which a flow can be exported.
type Format string

// The formats of a drawing.
const (
	SVG     Format = "svg"
	Mermaid Format = "mermaid"
)

// Export writes a flow as a standalone file, either as a graph or as a sequence diagram.
func Export(ctx context.Context, w io.Writer, flow flow.Flow, format Format, sequence bool) error {
	draw, describe := StandaloneGraph, MermaidGraph
	if sequence {
		draw, describe = StandaloneSequence, MermaidSequence
	}
	if format == SVG {
		return draw(flow).Render(ctx, w)
	}
	_, err := io.WriteString(w, describe(flow))
	return err
}
