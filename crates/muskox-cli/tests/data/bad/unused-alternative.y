%left '+'
%left HIGH
%%
start: 'a' '+' 'b' | name '+' 'c';
name: 'a' %prec HIGH;
