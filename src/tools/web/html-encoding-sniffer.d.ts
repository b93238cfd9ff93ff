declare module 'html-encoding-sniffer' {
  interface Options {
    /** Skips the search for a meta element. */
    xml?: boolean;
    transportLayerEncodingLabel?: string | undefined;
    defaultEncoding?: string;
  }
  export default function findEncoding(bytes: Uint8Array, options?: Options): string;
}
