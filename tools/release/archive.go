package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// archive builds a target, and packs it in one folder that has the archive's name.
func (p *project) archive(target string, shared []file) (name string, data []byte, err error) {
	program, err := p.build(target)
	if err != nil {
		return "", nil, err
	}
	binary, err := os.ReadFile(program)
	if err != nil {
		return "", nil, err
	}
	notices, err := p.Notices(target, "./cmd/rulec")
	if err != nil {
		return "", nil, err
	}
	files := append([]file{{filepath.Base(program), binary, 0o755}, {"THIRD_PARTY_LICENSES", notices, 0o644}}, shared...)
	folder := "rulec_" + p.version + "_" + strings.Replace(target, "/", "_", 1)
	if strings.HasPrefix(target, "windows/") {
		data, err = packZip(folder, files)
		return folder + ".zip", data, err
	}
	data, err = packTar(folder, files)
	return folder + ".tar.gz", data, err
}

// fileTime is the same for every file, so that an archive depends only on what is in it.
func fileTime() time.Time { return time.Date(2000, time.January, 1, 12, 0, 0, 0, time.UTC) }

func packTar(folder string, files []file) ([]byte, error) {
	var out bytes.Buffer
	squeezed := gzip.NewWriter(&out)
	w := tar.NewWriter(squeezed)
	for _, f := range files {
		if err := w.WriteHeader(&tar.Header{Name: folder + "/" + f.name, Size: int64(len(f.data)), Mode: int64(f.mode), ModTime: fileTime()}); err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), squeezed.Close())
	return out.Bytes(), err
}

func packZip(folder string, files []file) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: fileTime()}
		header.SetMode(f.mode)
		member, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}
