import { call } from './bridge.js';

/** The part of Node's `Buffer` that code uses to move between text and bytes. */
export class Buffer extends Uint8Array {
  /**
   * @override
   * @param {string | ArrayBuffer | Iterable<number> | ArrayLike<number>} source
   * @param {unknown} [encoding]
   * @returns {Buffer}
   */
  static from(source, encoding = 'utf8') {
    const content = typeof source === 'string' ? call('encode', [source, encoding]) : source;
    return new Buffer(/** @type {ArrayBuffer} */ (content));
  }

  /** @type {(size: number, fill?: number) => Buffer} */
  static alloc(size, fill = 0) {
    return new Buffer(size).fill(fill);
  }

  /** @type {(pieces: Uint8Array[]) => Buffer} */
  static concat(pieces) {
    const joined = new Buffer(pieces.reduce((size, piece) => size + piece.length, 0));
    let offset = 0;
    for (const piece of pieces) {
      joined.set(piece, offset);
      offset += piece.length;
    }
    return joined;
  }

  /**
   * @override
   * @returns {string}
   */
  toString(encoding = 'utf8', start = 0, end = this.length) {
    return call('decode', [encoding], this.subarray(start, end));
  }
}

/** @type {(data: unknown, encoding?: string) => Uint8Array} */
export function toBytes(data, encoding) {
  if (typeof data === 'string' || data instanceof ArrayBuffer) return Buffer.from(data, encoding);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw new TypeError('The data must be a string or bytes. For an object, use JSON.stringify.');
}

export class TextEncoder {
  /** @returns {Uint8Array} */
  encode(text = '') {
    return new Uint8Array(Buffer.from(text).buffer);
  }
}

export class TextDecoder {
  constructor(label = 'utf-8', options = {}) {
    /** @type {(data: unknown) => string} */
    this.decode = (data) => call('decodeLabelled', [label, options], toBytes(data));
  }
}

/** @type {(text: string) => string} */
export const atob = (text) => Buffer.from(text, 'base64').toString('latin1');

/** @type {(text: string) => string} */
export const btoa = (text) => Buffer.from(text, 'latin1').toString('base64');
