import { Component, type ReactNode } from "react";
import { explain } from "../lib/errors";

export function Crash({ error }: { error: unknown }) {
  return (
    <main className="screen">
      <h1>This screen did not load</h1>
      <p className="notice bad">{explain(error)}</p>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </main>
  );
}

export class CrashBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  render() {
    return this.state.error ? <Crash error={this.state.error} /> : this.props.children;
  }
}
