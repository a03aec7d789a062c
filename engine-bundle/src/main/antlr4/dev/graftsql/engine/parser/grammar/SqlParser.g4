/*
 * Graft's SQL: the entry rules. The tokens come from the class Tokenizer.
 *
 * Two habits keep parsing quick. No rule is left-recursive: operators, joins and set operations are flat lists, and
 * the tree builders apply precedence, so a long list costs no stack. And alternatives part within a few tokens, so
 * that prediction never reads through a whole expression or subquery.
 */
parser grammar SqlParser;

import Words, Commands, Routines, Queries, Pipes, Expressions;

wholeStatement  : statement SEMICOLON* EOF ;
wholeQuery      : query SEMICOLON* EOF ;
wholeExpression : selectItem EOF ;
wholeName       : qualifiedName EOF ;
wholeDataType   : dataType EOF ;
wholeSchema     : field (COMMA field)* EOF ;

statement
    : withClause? (queryBody | insert | multiInsert | rowChange)                        # dataStatement
    | EXPLAIN explainStyle? statement                                                   # explainStatement
    | SUMMARIZE (table=qualifiedName | file=STRING | query)                             # summarizeStatement
    | command                                                                           # commandStatement
    | sessionCommand                                                                    # sessionStatement
    ;

explainStyle
    : EXTENDED | FORMATTED | COST | CODEGEN | LOGICAL | TRACE | ANALYZE
    ;

// Statements about the session and the platform. Those about catalogs and data are in Commands.
sessionCommand
    : SET TIME ZONE (LOCAL | interval | string)                                         # setTimeZone
    | SET variable (assignment (COMMA assignment)* | variableList EQUAL subquery)       # setVariables
    | SET remainder                                                                     # setSetting
    | RESET remainder                                                                   # resetSetting
    | DECLARE (OR REPLACE)? variable? qualifiedName (COMMA qualifiedName)*
      dataType?? ((DEFAULT | EQUAL) expression)?                                        # declareVariables
    | DROP temporary variable ifExists? qualifiedName                                   # dropVariable
    | EXECUTE IMMEDIATE expression (INTO qualifiedName (COMMA qualifiedName)*)?
      (USING (OPEN selectItem (COMMA selectItem)* CLOSE | selectItem (COMMA selectItem)*))? # executeImmediate
    | CACHE LAZY? TABLE qualifiedName (OPTIONS properties)? (AS? query)?                # cacheTable
    | UNCACHE TABLE ifExists? qualifiedName                                             # uncacheTable
    | CLEAR CACHE                                                                       # clearCache
    | REFRESH TABLE qualifiedName                                                       # refreshTable
    | REFRESH (string | remainder)                                                      # refreshPath
    | SHOW what=(PLUGINS | RULES | QUERIES)                                             # showPlatform
    | START STREAM name (OPTIONS properties)? INSERT INTO TABLE? qualifiedName query    # startStream
    | SHOW STREAMS                                                                      # showStreams
    | STOP STREAM (owner=name DOT)? stream=name                                         # stopStream
    | INSTALL PLUGIN string                                                             # installPlugin
    | UNINSTALL PLUGIN (string | remainder)                                             # uninstallPlugin
    ;

variable     : VARIABLE | VAR ;
variableList : OPEN qualifiedName (COMMA qualifiedName)* CLOSE ;
assignment   : qualifiedName EQUAL expression ;

// Text that is taken as it is written, not as tokens.
remainder : ~(SEMICOLON | ADDED_CLAUSE | ADDED_JOIN | ADDED_RELATION | ADDED_EXPRESSION | ADDED_OPERATOR)* ;
