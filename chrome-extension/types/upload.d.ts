// What the runner sends for an upload. See docs/protocol.md.

/** A folder has `holds`: every file below it, named by its path from the folder's parent. */
type Uploaded = { path?: string; name: string; size?: number; base64?: string; holds?: Uploaded[] };

interface OwnArgs {
  upload: Omit<FlowArgs['upload'], 'files'> & { files: Uploaded[] };
}
