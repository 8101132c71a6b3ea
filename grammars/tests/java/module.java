import a.B;

@Deprecated
open module open.module {
    requires a.b;
    requires static transitive c;
    requires transitive;
    requires transitive transitive.d;
    exports to to to, with;
    exports e;
    opens f to g;
    opens h;
    uses uses.I;
    provides with with J, K;
}
