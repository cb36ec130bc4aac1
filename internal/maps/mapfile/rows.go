package mapfile

import (
	"bytes"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// A Field is a cell of a spreadsheet that is no map.
type Field struct {
	Text string
	file string
	at   excerpt
}

// Place returns where the field stands.
func (f Field) Place() source.Place { return f.at.place(f.file) }

// EachRow splits a CSV or TSV file as a map's is split, until visit returns false. A row is good
// until the next call. Its error is a *source.Diagnostic.
func EachRow(src source.Input, limit int, visit func([]Field) bool) error {
	b := &builder{m: &grid.Map{Name: src.Name}}
	text, err := source.Decode(src.Data)
	switch {
	case len(src.Data) > limit:
		return b.tooLarge(excerpt{}, "%v", source.TooLarge(int64(limit)))
	case isWorkbook(src.Data):
		return b.fail(excerpt{}, "this is a workbook or an archive; save the sheet as CSV")
	case err != nil:
		return b.fail(excerpt{}, "%v", err)
	}
	var fields []Field
	for r := newRecords(b, plainBreaks(text)); ; {
		row, err := r.next()
		if row == nil {
			return err
		}
		fields = fields[:0]
		for _, f := range row {
			fields = append(fields, Field{f.text, src.Name, f.at})
		}
		if !visit(fields) {
			return nil
		}
	}
}

func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0"))
}
