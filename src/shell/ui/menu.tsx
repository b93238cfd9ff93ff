import { Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import { Button, IconButton } from './button';
import styles from './overlay.module.css';

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  isRemoval?: boolean;
  run(): void;
}

interface MenuProps {
  label: string;
  /** With one, the button shows it beside the label. Without, it is an ellipsis. */
  icon?: LucideIcon;
  items: MenuItem[];
}

export function Menu({ label, icon, items }: MenuProps): ReactNode {
  const chosen = useRef<MenuItem>(null);

  // An item runs after the menu has let go of the focus, so that a field it opens can take it.
  function runChosen(): void {
    chosen.current?.run();
    chosen.current = null;
  }

  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>
        {icon ? (
          <Button variant="quiet" icon={icon}>
            {label}
          </Button>
        ) : (
          <IconButton label={label} icon={Ellipsis} />
        )}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={styles.menu}
          align="end"
          sideOffset={4}
          onCloseAutoFocus={runChosen}
        >
          {items.map((item) => (
            <Radix.Item
              key={item.label}
              className={styles.item}
              data-tone={item.isRemoval ? 'failed' : undefined}
              onSelect={() => {
                chosen.current = item;
              }}
            >
              <item.icon />
              {item.label}
            </Radix.Item>
          ))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
