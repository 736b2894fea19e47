package mcp

import (
	"encoding/json"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// The tools and their arguments come from the server, so a new one is covered without a change here.
func TestEveryToolRefusesAMistypedRepository(t *testing.T) {
	session, asked := connect(t), 0
	listed, err := session.ListTools(t.Context(), nil)
	testenv.Must(t, err)
	for _, tool := range listed.Tools {
		var schema jsonschema.Schema
		encoded, err := json.Marshal(tool.InputSchema)
		testenv.Must(t, err)
		testenv.Must(t, json.Unmarshal(encoded, &schema))
		if schema.Properties["repo"] == nil {
			continue
		}
		asked++
		in := arguments{"repo": "mistyped"}
		for _, name := range schema.Required {
			in[name] = "release-notes-crafter"
		}
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool.Name, Arguments: in})
		testenv.Must(t, err)
		testenv.Equal(t, tool.Name+" fails", result.IsError, true)
		testenv.Equal(t, tool.Name, result.Content[0].(*sdk.TextContent).Text, `no repository is named "mistyped"`)
	}
	testenv.Equal(t, "some tool takes a repository", asked > 0, true)
}
