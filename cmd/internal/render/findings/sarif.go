package findings

import (
	"net/url"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp/lint"
	"github.com/rulec/rulec/lang"
)

// An object is a part of a SARIF log. Its keys are written in alphabetical order.
type object = map[string]any

// SARIF returns the report as a SARIF 2.1.0 log, to be written as JSON.
func (r *Report) SARIF(version string) any {
	rules, results, notes := []object{}, []object{}, []object{}
	var codes []string
	for _, e := range lint.Explanations() {
		codes, rules = append(codes, e.Code), append(rules, sarifRule(e))
	}
	for i := range r.Diagnostics {
		e := &r.Diagnostics[i]
		result := object{"ruleId": e.Code, "level": e.Severity, "message": message(e.fullMessage()), "locations": []object{r.location(e.Place)}}
		if index := slices.Index(codes, e.Code); index >= 0 {
			result["ruleIndex"] = index
		}
		var related []object
		for _, other := range e.Related {
			// A bundled game is no file that a viewer could open. The message gives its line.
			if other.File != "" && !rulefile.IsBundled(other.File) {
				at := r.location(other.Place)
				at["id"], at["message"] = len(related), message(other.Message)
				related = append(related, at)
			}
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}
	for _, gap := range r.Sampled {
		notes = append(notes, object{"level": "note", "message": message(gap.Message), "locations": []object{r.location(gap.Place)}})
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "rulec", "version": version, "rules": rules}},
			"columnKind":  "unicodeCodePoints",
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": notes}},
			"results":     results,
		}},
	}
}

func sarifRule(e lint.Explanation) object {
	full := strings.TrimSpace(e.Summary + " " + strings.ReplaceAll(e.Reason, "\n", " "))
	help := object{"text": full, "markdown": full}
	if e.Wrong != "" {
		help["text"] = full + "\n\nWrong:\n\n" + e.Wrong + "\nRight:\n\n" + e.Right
		help["markdown"] = full + "\n\nWrong:\n\n```\n" + e.Wrong + "```\n\nRight:\n\n```\n" + e.Right + "```\n"
	}
	return object{
		"id": e.Code, "shortDescription": object{"text": e.Summary}, "fullDescription": object{"text": full},
		"help": help, "defaultConfiguration": object{"level": e.Severity},
	}
}

// message keeps text from being read as a placeholder, which SARIF writes as {0}, or as a link, [text](target).
func message(text string) object {
	return object{"text": strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`).Replace(text)}
}

func (r *Report) location(at lang.Place) object {
	path, relative := r.repoPath(at.File)
	uri := url.URL{Path: path}
	if !relative {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(path, "/")
	}
	// Code scanning needs a line even for what is wrong with a whole file.
	region := object{"startLine": max(at.Line, 1)}
	if at.Column > 0 {
		region["startColumn"], region["endLine"], region["endColumn"] = at.Column, max(at.EndLine, at.Line), max(at.EndColumn, 1)
	}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": region}}
}
