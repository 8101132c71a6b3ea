%{
#include "plain.tab.h"
%}
%%
[0-9]+      { yylval = atoi(yytext); return NUMBER; }
[+*]        return yytext[0];
[ \r\n]+    ;
