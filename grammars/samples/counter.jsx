// A button that counts its clicks.

import { useState } from "react";

export default function Counter({ label, ...rest }) {
  const [count, setCount] = useState(0);
  return (
    <>
      <button aria-label={label} onClick={() => setCount(count + 1)} {...rest}>
        {label}
      </button>
      {count > 0 && <p className="count">You've clicked {count} times.</p>}
    </>
  );
}
