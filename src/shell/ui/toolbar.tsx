import { Toolbar as Radix } from 'radix-ui';

/** One tab stop, with the arrow keys between its items. */
export const Toolbar = Radix.Root;
export const ToolbarItem = Radix.Button;
