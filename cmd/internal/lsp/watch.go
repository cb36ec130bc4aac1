package lsp

import (
	"context"
	"os"
	"time"

	"go.lsp.dev/protocol"
)

// pollEvery is how often the server looks at the bases on disk. An editor that watches files tells
// it sooner, but only of those in its workspace.
const pollEvery = time.Second

// A stamp changes when a file does. It is zero for one that is not there.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// poll checks documents again when their bases change on disk, until ctx ends.
func (s *server) poll(ctx context.Context) {
	for ticks := time.Tick(pollEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			s.refreshStale()
		}
	}
}

func (s *server) refreshStale() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.documents {
		for base, seen := range d.analysis.asked {
			if !s.shutDown && s.documents[base] == nil && stampOf(base) != seen {
				s.refresh(base)
				break
			}
		}
	}
}

// askToWatch asks the editor to say when rule files change. If it will not, poll still finds out.
func (s *server) askToWatch(ctx context.Context) {
	_, _ = s.conn.Call(ctx, protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID: "rule-files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: protocol.LSPAny(`{"watchers":[{"globPattern":"**/*.rule"}]}`),
	}}}, nil)
}
