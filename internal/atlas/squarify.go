package atlas

import "math"

// Box is a rectangle, in pixels from the top left corner of a layout.
type Box struct{ X, Y, Width, Height float64 }

func (b Box) area() float64 { return b.Width * b.Height }

// stretch is how much wider than high a tile should be, so that it can hold a line of text.
const stretch = 2.2

// squarify divides a box in proportion to the weights, in their order, by the method of Bruls, Huizing and van Wijk:
// it fills one row or column after another, and ends each where one more tile would give its tiles a worse shape.
func squarify(box Box, weights []float64) []Box {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	boxes := make([]Box, 0, len(weights))
	for len(weights) > 0 {
		isColumn := box.Width/stretch >= box.Height
		length, sum := 1, weights[0]
		for length < len(weights) && worstShape(fillStrip(box, isColumn, weights[:length+1], sum+weights[length], total)) <=
			worstShape(fillStrip(box, isColumn, weights[:length], sum, total)) {
			sum += weights[length]
			length++
		}
		strip := fillStrip(box, isColumn, weights[:length], sum, total)
		if isColumn {
			box.X, box.Width = box.X+strip[0].Width, box.Width-strip[0].Width
		} else {
			box.Y, box.Height = box.Y+strip[0].Height, box.Height-strip[0].Height
		}
		boxes, weights, total = append(boxes, strip...), weights[length:], total-sum
	}
	return boxes
}

// fillStrip places tiles along the left or the top edge of a box. Their weights add up to sum, and the whole box stands for total.
func fillStrip(box Box, isColumn bool, weights []float64, sum, total float64) []Box {
	strip, next := make([]Box, len(weights)), box
	for i, weight := range weights {
		if isColumn {
			next.Width, next.Height = box.Width*sum/total, box.Height*weight/sum
			strip[i], next.Y = next, next.Y+next.Height
		} else {
			next.Width, next.Height = box.Width*weight/sum, box.Height*sum/total
			strip[i], next.X = next, next.X+next.Width
		}
	}
	return strip
}

// worstShape measures how far the worst of some boxes is from the wanted ratio of width to height. It is 0 if all have that ratio.
func worstShape(boxes []Box) (worst float64) {
	for _, box := range boxes {
		worst = max(worst, math.Abs(math.Log(box.Width/stretch/box.Height)))
	}
	return worst
}
