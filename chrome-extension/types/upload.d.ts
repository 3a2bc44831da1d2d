// What the runner sends for an upload. See docs/protocol.md.

interface OwnArgs {
  upload: { files: { path?: string; name: string; size?: number; base64?: string }[] };
}
