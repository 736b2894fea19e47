package site

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestACompactPageIsTheSameDocument(t *testing.T) {
	document := func(page string) string {
		parsed, err := goquery.NewDocumentFromReader(strings.NewReader(page))
		testenv.Must(t, err)
		html, err := parsed.Html()
		testenv.Must(t, err)
		return html
	}
	for page, want := range map[string]string{
		`<a title="&#34; x=&#39;">&#34;a&#39; &amp;#34; &#38; &lt;b&gt;</a>`: `<a title="&#34; x='">"a' &amp;#34; &#38; &lt;b&gt;</a>`,
		`<svg><path d="M1"></path><rect x="1"><title>a</title></rect></svg>`: `<svg><path d="M1"/><rect x="1"><title>a</title></rect></svg>`,
		`<ul><li>a<ol><li><p>b</p></li></ol>c</li><li>d</li></ul>e`:          `<ul><li>a<ol><li><p>b</p></ol>c<li>d</ul>e`,
		`<table><tr><th>a</th></tr><tr><td>b</td><td>c</td></tr></table>`:    `<table><tr><th>a<tr><td>b<td>c</table>`,
		`<dl><dt>a</dt><dd>b</dd><dt>c</dt><dd>d</dd></dl>`:                  `<dl><dt>a<dd>b<dt>c<dd>d</dl>`,
	} {
		got := string(compactHTML([]byte(page)))
		testenv.Equal(t, "the bytes", got, want)
		testenv.Equal(t, "the document", document(got), document(page))
	}
}
