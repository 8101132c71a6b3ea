%option rust default
%{
use crate::say;
%}
%option stack yylineno
%s SOFT
%x HARD
%%
abc             { say("abc", yytext); REJECT; }
ab              { say("ab", yytext); }
a+c             { yyless(1); say("less", yytext); say("length", yyleng); }
c/b+a           { say("context", yytext); }
m               { yymore(); }
^b              { say("first", yytext); }
b$              { say("last", yytext); }
<SOFT>b         { say("soft", yytext); BEGIN(INITIAL); }
s               { BEGIN(SOFT); }
ib              { input(); say("line", yylineno); }
uab             { unput('b'); unput('a'); }
e|\n            { ECHO; if (YY_AT_BOL()) { say("line", yylineno); } }
sss             { yyterminate(); }
<*>"("          { yy_push_state(HARD); if (yy_top_state() == SOFT) { say("over", "soft"); } }
<HARD>")"       { yy_pop_state(); if (YY_START == HARD) { say("still", "hard"); } }
<HARD>[abc]+    { say("hard", yytext); }
<HARD>\n        { say("line", yylineno); }
<HARD><<EOF>>   { say("open", "hard"); yyterminate(); }
