class Switches {
    void all() {
        switch (a) {}
        switch (a) { case 1: case 2, B.C: b(); break; default: int c; case 3: }
        switch (a) { case A -> b(); case (B) -> {} case null, default -> throw c; }
        a = switch (b) {
            case String s when s == t -> 1;
            case final int[] when when when -> 2;
            case Pair<A, ?>(Empty(), var c) when (c) -> 3;
            case Empty() -> d -> d;
            case e.F g -> { yield -1; }
            default -> { yield (4); }
        } + switch (b) { default: yield c; };
        a = b instanceof Point(int x, int y) && c instanceof List<?> d;
    }
}
