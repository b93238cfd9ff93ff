// The modules in this folder run inside QuickJS. They reach it as text, so they are JavaScript.

/** @type {(service: string, json: string, ...buffer: ArrayBuffer[]) => string | ArrayBuffer} */
const bridge = Reflect.get(globalThis, 'bridge');
Reflect.deleteProperty(globalThis, 'bridge');

/**
 * Asks the worker for one of the services in `../bridge.ts`.
 * @type {<Value = void>(service: string, args: unknown[], bytes?: Uint8Array) => Value}
 */
export const call = (service, args, bytes) => {
  const buffers = bytes ? [new Uint8Array(bytes).buffer] : [];
  const answer = bridge(service, JSON.stringify(args), ...buffers);
  const { value, error } = typeof answer === 'string' ? JSON.parse(answer) : { value: answer };
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return value;
};
