import type { ComponentProps, MouseEvent, ReactNode } from 'react';

interface LinkProps extends Omit<ComponentProps<'button'>, 'onClick'> {
  onOpen(): void;
}

/**
 * Goes to a file, a folder or a mission. Controls named by other people's text are links,
 * so a file called "Approve" can never pass for that button.
 */
export function Link({ onOpen, ...rest }: LinkProps): ReactNode {
  function onClick(event: MouseEvent): void {
    // The second click of a double click would land on whatever the first one opened.
    if (event.detail < 2) onOpen();
  }
  // biome-ignore lint/a11y/useSemanticElements: places on the desktop have no address for an anchor.
  return <button type="button" role="link" {...rest} onClick={onClick} />;
}
