%token NUMBER
%left '+'
%left '*'
%%
sum: NUMBER | sum '+' sum { $$ = $1 + $3; } | sum '*' sum { $$ = $1 * $3; } ;
