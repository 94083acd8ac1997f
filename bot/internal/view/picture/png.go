package picture

import (
	"bytes"
	"image/png"
)

func (a artist) png(what still) ([]byte, error) {
	a.Lock()
	defer a.Unlock()
	c := a.blank(what.height())
	what.draw(c)
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&file, a.reducer.reduce(c.im))
	return file.Bytes(), err
}
