package diagram

import (
	"bytes"
	"image/color"
	"image/png"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/a-h/templ"
)

func TestAFileColoursAllThatAPageDoes(t *testing.T) {
	if odd := regexp.MustCompile(`var\(|color-mix|light-dark|:hover`).FindString(shapesCSS + fileCSS); odd != "" {
		t.Errorf("only browsers know %q", odd)
	}
	_, shapes, _ := strings.Cut(pageCSS, "/* The colours of shapes")
	shapes, _, _ = strings.Cut(shapes, "/* Shapes under the pointer")
	for _, class := range regexp.MustCompile(`\.dg-[a-z]+`).FindAllString(shapes, -1) {
		if class != ".dg-reach" && !strings.Contains(fileCSS, class) { // a file has no links to reach
			t.Errorf("file.css lacks %s", class)
		}
	}
}

func TestAFileDrawsOutsideABrowser(t *testing.T) {
	if _, err := exec.LookPath("rsvg-convert"); err != nil {
		t.Skip("rsvg-convert is not installed")
	}
	flow := classic().Flow
	for name, drawing := range map[string]templ.Component{"graph": StandaloneGraph(flow), "sequence": StandaloneSequence(flow)} {
		convert := exec.CommandContext(t.Context(), "rsvg-convert", "--zoom", "3")
		convert.Stdin = strings.NewReader(render(t, drawing))
		out, err := convert.Output()
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(out))
		if err != nil {
			t.Fatal(err)
		}
		pixels, size := map[color.Color]int{}, picture.Bounds().Size()
		for i := range size.X * size.Y {
			pixels[color.RGBAModel.Convert(picture.At(i%size.X, i/size.X))]++
		}
		for part, ink := range map[string]color.RGBA{
			"names": {0x1b, 0x1d, 0x22, 0xff}, "arrows": {0x7d, 0x82, 0x8d, 0xff}, "command": {0x1a, 0x7f, 0x4b, 0xff},
			"agent": {0xcf, 0x3f, 0x3f, 0xff}, "skill": {0x2f, 0x6f, 0xde, 0xff}, "own context": {0xfd, 0xf5, 0xf5, 0xff},
		} {
			if pixels[ink] == 0 {
				t.Errorf("the %s shows no %s", name, part)
			}
		}
		if paper := pixels[color.RGBA{0xff, 0xff, 0xff, 0xff}]; paper < size.X*size.Y/4 || pixels[color.RGBA{A: 0xff}] > 0 {
			t.Errorf("the %s is not on white paper, or has a black shape", name)
		}
	}
}
