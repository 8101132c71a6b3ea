%language "rust"
%define api.value.type {u32}
%token NUMBER
%start total first

%%
total: NUMBER | total '+' NUMBER { $$ = $1 + $3; } ;
first: NUMBER NUMBER ;
