@A
package a.b;

import c.D;
import c.*;
import static c.D.e;
import static c.D.*;
;
