package usage

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Load reads usage records from a file or a folder. For an empty name it reads nothing and returns nil.
func Load(ctx context.Context, name string) (*Records, error) {
	if name == "" {
		return nil, nil
	}
	records, err := loadRecords(ctx, name)
	if cause, is := errors.AsType[*fs.PathError](err); is {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("usage %s: %w", name, err)
	}
	return records, nil
}

func loadRecords(ctx context.Context, name string) (*Records, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return readFolder(ctx, os.DirFS(name))
	}
	text := newUTF8Reader(file)
	head, _ := text.Peek(text.Size())
	switch head = bytes.TrimSpace(head); {
	case len(head) == 0:
		return nil, errors.New("it is empty")
	case bytes.IndexByte(head, 0) >= 0:
		return nil, errors.New("it is not text. Unpack an archive, and save a workbook as CSV")
	case head[0] != '{' && head[0] != '[' && path.Ext(name) != ".jsonl":
		return readCSV(text)
	}
	log := newCollector()
	if firstLine, _, more := bytes.Cut(head, []byte("\n")); head[0] == '[' || more && startsIndentedJSON(firstLine) {
		err = log.readDocuments(text)
	} else {
		err = log.readLines(ctx, text)
	}
	if err != nil {
		return nil, err
	}
	return log.finishRecords()
}

// startsIndentedJSON reports whether a first line starts an indented JSON document, as opposed to a file with one JSON value on each line.
func startsIndentedJSON(line []byte) bool {
	line = bytes.TrimSpace(line)
	return bytes.HasSuffix(line, []byte("{")) || bytes.HasSuffix(line, []byte("["))
}

func newUTF8Reader(file io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 64<<10)
}

// readFolder reads every *.jsonl below a folder, and follows no link.
func readFolder(ctx context.Context, folder fs.FS) (*Records, error) {
	log, files := newCollector(), 0
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && path.Ext(name) == ".jsonl" {
			files++
			err = log.readFile(ctx, folder, name)
		}
		if err != nil {
			log.Skipped++
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	if files == 0 {
		return nil, errors.New("the folder holds no transcripts (*.jsonl). To read a CSV or an OpenTelemetry export, name the file")
	}
	return log.finishRecords()
}

// transcriptOrTelemetryEntry is a line of a transcript, or a batch of telemetry.
type transcriptOrTelemetryEntry struct {
	transcriptLine
	telemetryBatch
}

// usageCollector adds up the uses found in transcript lines and telemetry batches.
type usageCollector struct {
	*Records
	// seen holds the ids of the entries that were counted.
	seen map[string]bool
	// duplicates holds the uses from events that repeat other events, as some versions of Claude Code send both.
	duplicates             *Records
	turns, events, metrics bool
}

func newCollector() *usageCollector {
	return &usageCollector{Records: newRecords(), duplicates: newRecords(), seen: map[string]bool{}}
}

func (j *usageCollector) wasAlreadyCounted(id string) bool {
	repeat := id != "" && j.seen[id]
	j.seen[id] = true
	return repeat
}

func (j *usageCollector) readFile(ctx context.Context, folder fs.FS, name string) error {
	file, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return j.readLines(ctx, newUTF8Reader(file))
}

func (j *usageCollector) readLines(ctx context.Context, text *bufio.Reader) error {
	for ctx.Err() == nil {
		line, err := text.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			j.countJSONEntry(line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (j *usageCollector) readDocuments(text io.Reader) error {
	for decoder := json.NewDecoder(text); ; {
		var document json.RawMessage
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if syntax, is := errors.AsType[*json.SyntaxError](err); is {
			return fmt.Errorf("its JSON is broken at byte %d", syntax.Offset)
		} else if err != nil {
			return fmt.Errorf("its JSON is cut short: %w", err)
		}
		var list []json.RawMessage
		if json.Unmarshal(document, &list) != nil {
			list = []json.RawMessage{document}
		}
		for _, element := range list {
			j.countJSONEntry(element)
		}
	}
}

func (j *usageCollector) countJSONEntry(data []byte) {
	var next transcriptOrTelemetryEntry
	if json.Unmarshal(data, &next) != nil {
		j.Skipped++
		return
	}
	j.countTranscriptLine(next.transcriptLine)
	j.countTelemetryBatch(next.telemetryBatch)
}

func (j *usageCollector) finishRecords() (*Records, error) {
	switch {
	case j.turns && j.events:
		return nil, errors.New("it holds both transcripts and telemetry, which would count a use twice. Name one of them")
	case j.turns:
		j.Format = Transcripts
	case j.events:
		j.Format = OpenTelemetry
		for key, echo := range j.duplicates.Tallies {
			tally := j.Tallies[key]
			j.Tallies[key] = Tally{max(tally.Count, echo.Count), max(tally.Last, echo.Last), tally.Traced}
		}
	case j.metrics:
		return nil, errors.New("it holds metrics alone, which count tokens and cost, not uses. Export the logs too (OTEL_LOGS_EXPORTER=otlp)")
	case j.Skipped > 0:
		return nil, fmt.Errorf("it holds no transcript and no OpenTelemetry logs that can be read (broken lines: %d)", j.Skipped)
	default:
		return nil, errors.New("it holds no transcript, and none of Claude Code's events in OpenTelemetry's resourceLogs")
	}
	return j.Records, nil
}
