import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

// In the page itself, so that it holds on any static host. No image loads from outside.
const POLICY = [
  "default-src 'self'",
  "connect-src 'self' https: wss: http://127.0.0.1:* http://localhost:* ws://127.0.0.1:* ws://localhost:*",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const contentSecurityPolicy = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  ],
};

const serviceWorker = {
  name: "service-worker",
  enforce: "post",
  generateBundle(_, bundle) {
    const files = ["./", "icon.svg", "hyrox-urls.json", ...Object.keys(bundle)];
    const worker = readFileSync(new URL("service-worker.js", import.meta.url), "utf8");
    const source = `const FILES = ${JSON.stringify(files)};\n${worker}`;
    this.emitFile({ type: "asset", fileName: "service-worker.js", source });
  },
};

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy, serviceWorker],
  build: {
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      // Libraries' "use client" lines mean nothing here, and would bury a real error.
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
    },
  },
  server: {
    cors: false,
    proxy: {
      "^/(v1|auth|rest|storage|demo-login|hyrox-urls.json)": {
        target: process.env.HYROX_API_URL ?? "http://127.0.0.1:8000",
      },
    },
  },
});
