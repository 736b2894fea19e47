// Draws results in the dashboard's markup. Repository text only ever becomes text nodes.
document.currentScript.exported = (root, { tokens }) => {
  const kindNames = { mcp: "MCP server", instructions: "instruction file", "output-style": "output style" };

  function filled(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children.filter(Boolean));
    return node;
  }
  const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
  const svg = (tag, attributes, ...children) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

  function marked(text, stems) {
    const pieces = [];
    let done = 0;
    for (const { stem, stop, start, end } of tokens(text)) {
      if (stop || !stems.has(stem)) continue;
      pieces.push(text.slice(done, start), html("mark", {}, text.slice(Math.max(done, start), end)));
      done = end;
    }
    return [...pieces, text.slice(done)];
  }

  function row({ kind, name, text, place, page }, { aside, copies }, stems) {
    const label = kindNames[kind] ?? kind;
    return html("li", { class: "row", "data-row": "" },
      svg("svg", { class: `icon is-${kind}`, role: "img", "aria-label": label }, svg("title", {}, label), svg("use", { href: `#i-${kind}` })),
      html("div", { class: "row-main" },
        html("div", { class: "row-title" },
          html("a", { href: root + page, "data-target": "" }, kind === "command" ? `/${name}` : name),
          aside && html("span", { class: "count" }, "set aside"),
          html("span", { class: "path", title: place }, place)),
        text && html("p", { class: "row-text" }, ...marked(text, stems)),
        copies > 0 && html("p", { class: "row-meta" }, `also in ${counted(copies, "place")}`)));
  }

  function summary({ hits, sure, close, corrections }) {
    const read = corrections.map(({ typed, searched }) => `“${typed}” as “${searched.join("”, “")}”`).join(", and ");
    const notes = [!sure && (close ? "No sure match." : "Nothing is close."), read && `Search also read ${read}.`].filter(Boolean);
    return counted(hits.length, "result") + (notes.length > 0 ? `. ${notes.join(" ")}` : "");
  }

  return {
    row,
    summary,
    list: (rows) => html("ul", { class: "rows is-card", "aria-label": "Results" }, ...rows),
    more: () => html("button", { class: "button", type: "button" }, "Show more"),
    nothing: () => html("div", { class: "empty" },
      html("h2", {}, "Nothing found"),
      html("p", {}, "No name, description or body matches. Try other words, or clear the search to browse.")),
  };
};
