package parse

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

// Server is one MCP server, together with its position in the file that declares it.
type Server struct {
	Name   string
	Line   int
	Server *model.Server
	// Invalid says why Claude Code skips this server, or is "" for a valid server.
	Invalid string
}

var remoteTransports = []string{"http", "streamable-http", "sse", "ws"}

// Servers reads a map from names to MCP servers.
func Servers(path string, byName *Node, faults *fault.List) []Server {
	var servers []Server
	for _, node := range byName.Pairs() {
		if !node.Is(Map) {
			continue
		}
		Misspelt(path, node, faults, "type", "command", "args", "env", "url", "headers")
		declared := node.Get("type").Text()
		server := Server{Name: node.Key, Line: node.Line, Server: &model.Server{
			Transport: cmp.Or(declared, "stdio"), Command: node.Get("command").Text(), Args: node.Get("args").Texts(),
			URL: node.Get("url").Text(), Env: node.Get("env").Keys(), Headers: node.Get("headers").Keys(),
		}}
		switch s := server.Server; {
		case declared == "" && s.URL != "" && s.Command == "":
			server.Invalid = `It has a url but no type. Add "type": "http".`
		case s.Transport == "stdio" && s.Command == "":
			server.Invalid = "It has no command."
		case slices.Contains(remoteTransports, s.Transport) && node.Get("url") == nil:
			server.Invalid = "It has no url."
		}
		if server.Invalid != "" {
			faults.AddAbout(fault.InvalidServer, node.Key, path, node.Line, "The MCP server %s is skipped. %s", node.Key, server.Invalid)
		}
		servers = append(servers, server)
	}
	return servers
}
