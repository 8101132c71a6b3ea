%language "rust"

%{
use muskox::{Diagnostic, Span};
%}

%union { number: i32, text: &'input str }
%parse-param { log: &mut Vec<String> }
%token <number> NUMBER
%token <text> TEXT
%type <number> sum
%type <Vec<(i32, Span)>> lines
%left '+' '-'
%left '/'
%precedence NEGATE
%start lines

%%
lines
    : %empty
    | lines sum ';'             { $$.push(($sum, @2)); }
    | lines '#' { yylexer.begin(Condition::NOTE); } TEXT[note] ';'
                                { log.push($note.to_owned()); }
    | lines error ';'           { log.push(format!("{} {}", YYRECOVERING(), yynerrs)); yyerrok; yyclearin; }
    | lines '.'                 { YYACCEPT($1); }
    ;
sum
    : NUMBER
    | sum '+' sum               { $$ = $1 + $3; }
    | sum '-' sum               { $1 - $3 }
    | sum '/' sum               { if $3 == 0 { yyerror(@3, "zero"); YYERROR; } $$ = $1 / $3; }
    | '-' sum %prec NEGATE      { if $2 == 0 { yyerror("pointless"); } -$2 }
    | '(' sum <i32>{ $2 * 10 } '\'' ')' { $3 }
    | '(' sum ')'               { $2 }
    | '?'                       { "?".parse::<i32>()? }
    | '!'                       { YYABORT; }
    ;
%%

fn yyerror(error: &Diagnostic, log: &mut Vec<String>) {
    log.push(error.code.to_string());
}
