%{
#include "casts.tab.h"
%}
%%
[a-z]+   { if (is_type(yytext)) return TYPE; return ID; }
[;=]     return yytext[0];
[ \n]+   ;
