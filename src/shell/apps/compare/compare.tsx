import type { ReactNode } from 'react';
import type { AppProps } from '../app';

export default function Compare(_props: AppProps): ReactNode {
  return null;
}
