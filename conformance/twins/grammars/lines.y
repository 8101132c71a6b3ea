%language "rust"
%{
use crate::say;

fn yyerror(_: &muskox::Diagnostic) {
    say("error", "");
}
%}
%expect 1
%left '+'
%nonassoc '<'
%%
lines: %empty | lines line ;
line:
    sum ';'         { if (YYRECOVERING()) { say("sum", "recovering"); } else { say("sum", "whole"); } }
  | error ';'       { say("line", "skipped"); yyerrok; }
  | error ','       { say("line", "quietly"); }
  | '!' ';'         { say("line", "refused"); YYERROR; }
  | 'c'             { say("lookahead", "cleared"); yyclearin; }
  | 'c' 'c'
  | '.' '.'         { YYACCEPT; }
  | '.' '!'         { YYABORT; }
  ;
sum:
    'n'
  | sum '+' sum     { say("sum", "+"); }
  | sum '<' sum     { say("sum", "<"); }
  | '(' { say("bracket", "open"); } inside ')'
  ;
inside: sum | error { say("bracket", "skipped"); } ;
