package main

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/ascii85"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"regexp"
	"strings"
)

// largest is the most that rulec.html may weigh, so that it can be sent in a chat or by mail.
const largest = 8_000_000

// policy lets the page load nothing from anywhere, and run only the modules that its own map names.
const policy = "default-src 'none'; script-src 'sha256-%s' data: 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; " +
	"img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

// assemble puts all that the server's page would fetch into its own text, and the engine after it.
func assemble(page fs.FS, e engine) (_ []byte, err error) {
	read := func(name string) string {
		data, failed := fs.ReadFile(page, name)
		err = errors.Join(err, failed)
		return string(data)
	}
	scripts, _ := fs.Glob(page, "*.js") // the pattern is sound
	modules := map[string]string{}
	for _, name := range scripts {
		// A module at a data: address has no folder, so it finds the others through an import map.
		modules["rulec/"+name] = dataURL("text/javascript", regexp.MustCompile(`(from |import\()"\./`).ReplaceAllString(read(name), `$1"rulec/`))
	}
	importMap, _ := json.Marshal(map[string]any{"imports": modules}) // it holds only strings
	sum := sha256.Sum256(importMap)

	text := regexp.MustCompile(`<link rel="stylesheet" href="[\w.]+">`).ReplaceAllStringFunc(read("index.html"), func(link string) string {
		return "<style>\n" + read(strings.Split(link, `"`)[3]) + "</style>"
	})
	text = strings.NewReplacer(
		"<title>", fmt.Sprintf("<meta http-equiv=\"Content-Security-Policy\" content=%q>\n  <title>", fmt.Sprintf(policy, base64.StdEncoding.EncodeToString(sum[:]))),
		`"icon.svg"`, `"`+dataURL("image/svg+xml", read("icon.svg"))+`"`,
		`<script type="module" src="main.js">`, fmt.Sprintf("<script type=\"importmap\">%s</script>\n  <script type=\"module\" src=%q>", importMap, dataURL("text/javascript", `import "rulec/main.js";`)),
		"</head>", "  <meta name=\"rulec-parcel\" content=\"\">\n</head>",
		"</body>", fmt.Sprintf("<pre id=\"notices-of-libraries\" hidden>%s</pre>\n<script type=\"text/plain\" id=\"worker\">%s\n%s</script>\n<script type=\"text/plain\" id=\"engine\">%s</script>\n</body>",
			html.EscapeString(string(e.notices)), e.starter, asset("script/worker.js"), packed(e.wasm)),
	).Replace(text)
	if len(text) > largest {
		err = errors.Join(err, fmt.Errorf("rulec.html would be %d bytes, and its limit is %d", len(text), largest))
	}
	return []byte(text), err
}

func dataURL(kind, text string) string {
	return "data:" + kind + ";charset=utf-8;base64," + base64.StdEncoding.EncodeToString([]byte(text))
}

// packed is gzip in Ascii85, which is a sixteenth shorter than base64. A tilde stands for the < that
// could end its element, and zeros are written out, so that the text can be read in pieces.
func packed(data []byte) string {
	var out strings.Builder
	digits := ascii85.NewEncoder(&out)
	// A builder takes any write, and the level is one that exists.
	w, _ := gzip.NewWriterLevel(digits, gzip.BestCompression)
	_, _ = w.Write(data)
	_, _ = w.Close(), digits.Close()
	return strings.NewReplacer("<", "~", "z", "!!!!!").Replace(out.String())
}
