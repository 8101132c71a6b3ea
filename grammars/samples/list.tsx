// A list of anything, with one item chosen.

import { type ReactNode, useState } from "react";

interface Props<T> {
  items: readonly T[];
  show(item: T): ReactNode;
}

export const List = <T,>({ items, show }: Props<T>) => {
  const [chosen, choose] = useState<T | null>(null);
  return (
    <ul>
      {items.map((item, index) => (
        <li key={index} aria-selected={item === chosen} onClick={() => choose(item)}>
          {show(item)}
        </li>
      ))}
    </ul>
  );
};
