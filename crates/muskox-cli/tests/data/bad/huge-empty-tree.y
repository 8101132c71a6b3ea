/* The shortest sentence is small, but the examples of the conflicts would not be. */
%%
a: b b b b b b b b b b | 'x';
b: c c c c c c c c c c | 'x';
c: d d d d d d d d d d | 'x';
d: e e e e e e e e e e | 'x';
e: f f f f f f f f f f | 'x';
f: g g g g g g g g g g | 'x';
g: h h h h h h h h h h | 'x';
h: i i i i i i i i i i | 'x';
i: j j j j j j j j j j | 'x';
j: k k k k k k k k k k | 'x';
k: %empty;
